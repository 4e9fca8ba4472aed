//! Somewhere for an adapter to do long work of its own, such as reading a batch.

use async_trait::async_trait;

/// The bounded pool that the use cases' long computations run on.
#[async_trait]
pub trait Workers: Send + Sync {
    /// Runs `job` away from the request threads, behind anything that a game waits for. If the
    /// call is dropped before the job's turn, the job is skipped.
    async fn work(&self, job: Box<dyn FnOnce() + Send>) -> Result<(), PoolError>;
}

/// Why a job gave no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PoolError {
    /// Too many jobs of its priority are waiting. It was not run.
    #[error("too much work is waiting; try again shortly")]
    AtCapacity,
    /// It panicked.
    #[error("the computation failed unexpectedly")]
    Panicked,
}
