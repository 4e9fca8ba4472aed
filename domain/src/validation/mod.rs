//! Board validation: an unchecked setup, the faults that make it invalid, and what is only odd.

mod editing;
pub(crate) mod fault;
pub(crate) mod setup;
pub(crate) mod warning;
