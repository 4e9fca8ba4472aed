//! The time of day, as a port, so that tests move it by hand.

use async_trait::async_trait;

/// Tells the time, in milliseconds since 1970. Servers that share a store must roughly agree on it.
#[async_trait]
pub trait Time: Send + Sync {
    /// The time now.
    fn now_ms(&self) -> i64;

    /// Returns once [`now_ms`](Self::now_ms) has reached `moment_ms`.
    async fn sleep_until(&self, moment_ms: i64);
}
