//! Where counts wait on this machine while the store is down, so that they outlive their process.

use std::io;

use super::statistics::WriterRecord;

/// One process's record of what the store has not confirmed. Totals are absolute, so whoever finds
/// them may store them, any number of times. It is written before each verdict of an outage, and
/// that must be quick however much it holds.
pub trait HeldCounts: Send + Sync {
    /// Gives, once, what earlier processes on the same store left. It counts as added.
    fn left_over(&self) -> Vec<WriterRecord>;

    /// Replaces this process's own running totals.
    fn keep(&self, writers: &[WriterRecord]) -> io::Result<()>;

    /// Adds writers whose totals are final.
    fn add(&self, writers: &[WriterRecord]) -> io::Result<()>;

    /// Forgets all that was added, as far as it can.
    fn clear_added(&self);
}
