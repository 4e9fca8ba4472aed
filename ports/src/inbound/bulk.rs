//! The referee for many positions or games at once.

use async_trait::async_trait;

use super::WorkError;
use super::referee::Referee;

/// Lends the referee to long work, away from the request threads.
#[async_trait]
pub trait BulkReferee: Send + Sync {
    /// Runs a job whose time grows only with its input.
    async fn check(&self, job: Job) -> Result<(), WorkError>;

    /// Runs a job that searches. It waits with other searches, and is told to stop when it has had
    /// the time that one may take.
    async fn search(&self, job: Job) -> Result<(), WorkError>;
}

/// Work for a referee. It asks its second argument now and then whether to stop, as it must once
/// the call has been dropped.
pub type Job = Box<dyn FnOnce(&dyn Referee, &dyn Fn() -> bool) + Send>;
