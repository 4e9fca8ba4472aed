//! Counting what is in use.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use checkmate_ports::inbound::games::GameError;

#[derive(Default)]
pub(super) struct Quota(Arc<AtomicUsize>);

/// One of a [`Quota`], given back when dropped.
pub(super) struct Share(Option<Arc<AtomicUsize>>);

impl Quota {
    pub(super) fn taken(&self) -> usize {
        self.0.load(Relaxed)
    }

    pub(super) fn take(&self) -> Share {
        self.0.fetch_add(1, Relaxed);
        Share(Some(Arc::clone(&self.0)))
    }

    pub(super) fn take_within(&self, limit: usize) -> Option<Share> {
        self.0.fetch_update(Relaxed, Relaxed, |taken| (taken < limit).then_some(taken + 1)).ok()?;
        Some(Share(Some(Arc::clone(&self.0))))
    }

    /// Returns a share that was [kept](Share::keep).
    pub(super) fn give_back(&self) {
        let _ = self.0.fetch_update(Relaxed, Relaxed, |taken| taken.checked_sub(1));
    }
}

impl Share {
    pub(super) fn keep(mut self) {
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

pub(super) fn full(limit: usize, what: &str) -> GameError {
    GameError::AtCapacity(format!("The server is at its limit of {limit} {what}."))
}
