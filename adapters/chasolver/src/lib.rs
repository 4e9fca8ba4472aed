//! Whether a side can still mate, answered by the chasolver crate.
