//! checkmate's in-memory store. It needs no set-up, and forgets everything when the process ends.

mod backup;
mod catalogue;
mod described;
mod games;
mod marks;
mod model;
mod packed;
mod statistics;

use std::sync::{Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;
use checkmate_ports::outbound::{Store, StoreResult};
pub use model::model;

/// Keeps the statistics and the games in this process.
#[derive(Default)]
pub struct MemoryStore {
    statistics: Mutex<statistics::Statistics>,
    games: Mutex<games::Games>,
    marks: Mutex<marks::Marks>,
}

impl MemoryStore {
    /// An empty store.
    pub fn new() -> Self {
        Self::default()
    }
}

#[async_trait]
impl Store for MemoryStore {
    async fn close(&self) -> StoreResult<()> {
        Ok(())
    }
}

/// No change here can panic half-way, so a poisoned lock still guards whole data.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
