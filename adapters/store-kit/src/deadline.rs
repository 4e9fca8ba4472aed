//! Our own time limits. The drivers' run from half a second to for ever.

use std::time::Duration;

use checkmate_ports::outbound::store::StoreError;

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
