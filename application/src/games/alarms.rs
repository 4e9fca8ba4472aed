//! When each game next needs looking at. One task waits for them all.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use checkmate_ports::outbound::time::Time;
use tokio::sync::Notify;

use super::secrets::GameId;

#[derive(Default)]
pub(super) struct Alarms {
    set: Mutex<BTreeSet<(i64, GameId)>>,
    earlier: Notify,
}

impl Alarms {
    /// Replaces a game's `old` alarm.
    pub(super) fn reset(&self, id: GameId, old: Option<i64>, new: Option<i64>) {
        let mut set = self.set();
        if let Some(old) = old {
            set.remove(&(old, id));
        }
        if let Some(new) = new {
            set.insert((new, id));
            if set.first() == Some(&(new, id)) {
                self.earlier.notify_one();
            }
        }
    }

    /// The next game whose alarm rings.
    pub(super) async fn next(&self, time: &dyn Time) -> GameId {
        loop {
            let first_ms = {
                let mut set = self.set();
                match set.first().copied() {
                    Some((at_ms, id)) if at_ms <= time.now_ms() => {
                        set.pop_first();
                        return id;
                    }
                    first => first.map_or(i64::MAX, |(at_ms, _)| at_ms),
                }
            };
            tokio::select! {
                () = time.sleep_until(first_ms) => {}
                () = self.earlier.notified() => {}
            }
        }
    }

    fn set(&self) -> MutexGuard<'_, BTreeSet<(i64, GameId)>> {
        self.set.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
