//! Counting what is in use.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Default)]
pub(crate) struct Quota(Arc<AtomicUsize>);

/// One of a [`Quota`], given back when dropped.
pub(crate) struct Share(Option<Arc<AtomicUsize>>);

impl Quota {
    pub(crate) fn taken(&self) -> usize {
        self.0.load(Relaxed)
    }

    pub(crate) fn take(&self) -> Share {
        self.0.fetch_add(1, Relaxed);
        Share(Some(Arc::clone(&self.0)))
    }

    pub(crate) fn take_within(&self, limit: usize) -> Option<Share> {
        self.0.fetch_update(Relaxed, Relaxed, |taken| (taken < limit).then_some(taken + 1)).ok()?;
        Some(Share(Some(Arc::clone(&self.0))))
    }

    /// Returns a share that was [kept](Share::keep).
    pub(crate) fn give_back(&self) {
        let _ = self.0.fetch_update(Relaxed, Relaxed, |taken| taken.checked_sub(1));
    }
}

impl Share {
    pub(crate) fn keep(mut self) {
        self.0 = None;
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        if let Some(taken) = &self.0 {
            taken.fetch_sub(1, Relaxed);
        }
    }
}
