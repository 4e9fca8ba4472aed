//! What can be worked out about a position or a problem from the rules of chess alone.
//!
//! Like the domain, the crate has no I/O, clock or thread. It uses only the domain's public API.

pub mod claim;
pub mod flaws;
pub mod mending;
pub mod winnability;
