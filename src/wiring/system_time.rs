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
        let mut longest_ms = i64::MAX;
        while let left_ms @ 1.. = moment_ms.saturating_sub(self.now_ms()).min(longest_ms) {
            let nap_ms = left_ms.min(LONGEST_SLEEP_MS);
            tokio::time::sleep(Duration::from_millis(nap_ms.unsigned_abs())).await;
            longest_ms = left_ms - nap_ms;
        }
    }
}
