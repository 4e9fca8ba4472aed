//! Our own time limits. The drivers' run from half a second to for ever.

use std::sync::Arc;
use std::time::Duration;

use checkmate_ports::outbound::store::StoreError;
use tokio::sync::Semaphore;

/// For one call of a port.
pub const CALL: Duration = Duration::from_secs(5);

/// For connecting and creating the schema.
pub const OPEN: Duration = Duration::from_secs(18);

/// For one attempt to connect: short of [`CALL`], so that the driver's own error is seen.
pub const CONNECT: Duration = Duration::from_secs(4);

/// Runs one call of a port.
pub async fn call<T>(work: impl Future<Output = Result<T, StoreError>>) -> Result<T, StoreError> {
    within(CALL, work).await
}

/// Gives up on `work` after `limit`.
pub async fn within<T>(
    limit: Duration,
    work: impl Future<Output = Result<T, StoreError>>,
) -> Result<T, StoreError> {
    tokio::time::timeout(limit, work).await.unwrap_or_else(|_| {
        let seconds = limit.as_secs();
        Err(StoreError::Unavailable(format!("timed out: no answer within {seconds} seconds")))
    })
}

/// Runs calls that must not be dropped half-way, each in a task of its own. Only so many run at
/// once, so that a frozen database does not pile them up.
#[derive(Clone, Debug)]
pub struct Detached(Arc<Semaphore>);

impl Detached {
    /// After this a call is stuck on a dead connection, and its place is worth more than its end.
    const ABANDONED: Duration = Duration::from_secs(20);

    /// Lets `calls` run at once.
    pub fn new(calls: usize) -> Self {
        Self(Arc::new(Semaphore::new(calls)))
    }

    /// Waits for `work` as long as for any call. It goes on if the caller leaves.
    pub async fn call<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T, StoreError>> + Send + 'static,
    ) -> Result<T, StoreError> {
        call(async {
            let place = self.0.clone().acquire_owned().await;
            let task = tokio::spawn(async move {
                let _place = place;
                within(Self::ABANDONED, work).await
            });
            task.await.map_err(|error| StoreError::Unavailable(error.to_string()))?
        })
        .await
    }
}
