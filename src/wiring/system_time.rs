//! The operating system's clock.

use std::time::{Duration, UNIX_EPOCH};

use async_trait::async_trait;
use checkmate_ports::outbound::time::Time;

/// The clock can be set while we sleep, so it is read again this often.
const LONGEST_SLEEP_MS: i64 = 1000;

pub struct SystemTime;

#[async_trait]
impl Time for SystemTime {
    fn now_ms(&self) -> i64 {
        UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64
    }

    async fn sleep_until(&self, moment_ms: i64) {
        while let left_ms @ 1.. = moment_ms.saturating_sub(self.now_ms()) {
            let nap = Duration::from_millis(left_ms.min(LONGEST_SLEEP_MS).unsigned_abs());
            tokio::time::sleep(nap).await;
        }
    }
}
