//! When each game next needs looking at. One task waits for them all.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Mutex, MutexGuard, PoisonError};

use checkmate_ports::outbound::time::Time;
use tokio::sync::Notify;

use super::secrets::GameId;

#[derive(Default)]
pub(super) struct Alarms {
    schedule: Mutex<Schedule>,
    earlier: Notify,
}

#[derive(Default)]
struct Schedule {
    in_order: BTreeSet<(i64, GameId)>,
    by_game: HashMap<GameId, i64>,
}

impl Alarms {
    /// Replaces a game's alarm, or removes it.
    pub fn set(&self, id: GameId, at_ms: Option<i64>) {
        let mut schedule = self.schedule();
        if let Some(old_ms) = schedule.by_game.remove(&id) {
            schedule.in_order.remove(&(old_ms, id));
        }
        if let Some(at_ms) = at_ms {
            schedule.by_game.insert(id, at_ms);
            schedule.in_order.insert((at_ms, id));
            if schedule.in_order.first() == Some(&(at_ms, id)) {
                self.earlier.notify_one();
            }
        }
    }

    /// The next game whose alarm rings.
    pub async fn next(&self, time: &dyn Time) -> GameId {
        loop {
            let first_ms = {
                let mut schedule = self.schedule();
                match schedule.in_order.first().copied() {
                    Some((at_ms, id)) if at_ms <= time.now_ms() => {
                        schedule.in_order.pop_first();
                        schedule.by_game.remove(&id);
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

    fn schedule(&self) -> MutexGuard<'_, Schedule> {
        self.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
