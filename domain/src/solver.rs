//! Forced mates.
