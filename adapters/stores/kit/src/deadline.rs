//! Our own time limits. The drivers' run from half a second to for ever.

use std::cell::Cell;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use checkmate_ports::outbound::{StoreError, StoreResult};
use tokio::sync::Semaphore;

/// For one call of a port.
pub const CALL: Duration = Duration::from_secs(5);

/// For connecting and checking the schema.
pub const OPEN: Duration = Duration::from_secs(18);

/// For one attempt to connect: short of [`CALL`], so that the driver's own error is seen.
pub const CONNECT: Duration = Duration::from_secs(4);

/// For tidying up at the end, which nothing depends on.
pub const CLOSE: Duration = Duration::from_secs(2);

/// For opening a store whose schema must be created or upgraded.
const UPGRADE: Duration = Duration::from_secs(3600);

tokio::task_local! {
    static IS_UPGRADING: Cell<bool>;
}

/// Opens a store, within [`OPEN`] unless it has begun an upgrade by then.
pub async fn opening<T>(work: impl Future<Output = StoreResult<T>>) -> StoreResult<T> {
    let opening = async {
        let mut work = pin!(work);
        match tokio::time::timeout(OPEN, &mut work).await {
            Ok(opened) => opened,
            Err(_) if IS_UPGRADING.with(Cell::get) => {
                tracing::info!("the store's schema is still being brought up to date");
                within(UPGRADE, work).await
            }
            Err(_) => Err(timed_out(OPEN)),
        }
    };
    IS_UPGRADING.scope(Cell::new(false), opening).await
}

pub(crate) fn allow_upgrade() {
    // A store that is opened without `opening` has no deadline to lift.
    let _ = IS_UPGRADING.try_with(|is_upgrading| is_upgrading.set(true));
}

/// This machine's time, in milliseconds since 1970.
pub fn now_ms() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64
}

/// Runs one call of a port.
pub async fn call<T>(work: impl Future<Output = StoreResult<T>>) -> StoreResult<T> {
    within(CALL, work).await
}

/// Gives up on `work` after `limit`.
pub async fn within<T>(
    limit: Duration,
    work: impl Future<Output = StoreResult<T>>,
) -> StoreResult<T> {
    tokio::time::timeout(limit, work).await.unwrap_or_else(|_| Err(timed_out(limit)))
}

fn timed_out(limit: Duration) -> StoreError {
    StoreError::Unavailable(format!("timed out: no answer within {} seconds", limit.as_secs()))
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
        work: impl Future<Output = StoreResult<T>> + Send + 'static,
    ) -> StoreResult<T> {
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
