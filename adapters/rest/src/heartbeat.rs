//! The signs of life on a quiet stream.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;

/// A quiet stream gets a sign of life this often, which keeps proxies from closing it and finds
/// clients that have vanished.
pub(crate) const HEARTBEAT: Duration = Duration::from_secs(20);

/// In a streamed response's data: how its connection asks for a sign of life at once.
#[derive(Clone, Default)]
pub(crate) struct Heartbeat(pub Arc<Notify>);

impl Heartbeat {
    /// Waits until the next one is due.
    pub(crate) async fn due(&self) {
        let _ = tokio::time::timeout(HEARTBEAT, self.0.notified()).await;
    }
}
