//! Time, as ports, so that tests move it by hand and WebAssembly brings its own.

use std::time::{Duration, Instant};

use async_trait::async_trait;

/// Tells the time, in milliseconds since 1970. Servers that share a store must roughly agree on it.
#[async_trait]
pub trait Time: Send + Sync {
    /// The time now.
    fn now_ms(&self) -> i64;

    /// Returns once [`now_ms`](Self::now_ms) has reached `moment_ms`, or would have if nobody had
    /// set the clock back.
    async fn sleep_until(&self, moment_ms: i64);
}

/// Times a search. Unlike the time of day, it is never set.
pub trait Stopwatch: Send + Sync {
    /// The time since it was started.
    fn elapsed(&self) -> Duration;
}

impl Stopwatch for Instant {
    fn elapsed(&self) -> Duration {
        Instant::elapsed(self)
    }
}
