//! Keeping the tables of endings from one run to the next.

/// Keeps bytes that can be worked out again. So it never fails: it only forgets.
pub trait TableCache: Send + Sync {
    /// What was saved under `name`, if it is still whole and has `size` bytes.
    fn load(&self, name: &str, size: usize) -> Option<Vec<u8>>;

    /// Keeps `bytes` under `name`, which has only ASCII letters, digits and hyphens.
    fn save(&self, name: &str, bytes: &[u8]);
}
