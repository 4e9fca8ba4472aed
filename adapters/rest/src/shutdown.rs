//! The signal that the server is stopping.

use tokio::sync::watch;

/// Fires once, when the server begins to stop. A stream that would otherwise never end waits for
/// it, as in `events.take_until(shutdown.begun())`.
#[derive(Clone, Default)]
pub struct Shutdown(watch::Sender<bool>);

impl Shutdown {
    /// Tells the server and every stream to stop.
    pub fn begin(&self) {
        self.0.send_replace(true);
    }

    /// Resolves once the server has begun to stop.
    pub fn begun(&self) -> impl Future<Output = ()> + Send + use<> {
        let mut stopping = self.0.subscribe();
        async move {
            // An error means that the server is gone, which is a stop too.
            let _ = stopping.wait_for(|&stopping| stopping).await;
        }
    }
}
