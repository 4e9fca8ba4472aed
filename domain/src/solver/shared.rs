//! What every kind of search offers to the threads that share it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::exhaustive::Poll;
use super::{Answer, Bounds};

pub(super) trait SharedWork: Send + Sync {
    fn work(&self, table_bytes: usize, should_stop: Poll);
    fn bounds(&self) -> Bounds;
    fn answer(&self) -> Answer;
}

/// What was written before another thread panicked is still true.
pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
