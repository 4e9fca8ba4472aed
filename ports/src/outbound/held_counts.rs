//! Where counts wait on this machine while the store is down, so that they outlive their process.

use std::io;

use super::backup::WriterRecord;

/// One process's record of what the store has not confirmed. Totals are absolute, so whoever finds
/// them may store them, any number of times.
pub trait HeldCounts: Send + Sync {
    /// What earlier processes on the same store left. They stay until the first [`keep`](Self::keep).
    fn left_over(&self) -> Vec<WriterRecord>;

    /// Replaces the record. It is called before each verdict of an outage, and must be quick.
    fn keep(&self, writers: &[WriterRecord]) -> io::Result<()>;
}
