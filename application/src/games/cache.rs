//! The games that this server holds.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use checkmate_domain::hosted::HostedGame;
use checkmate_ports::inbound::games::{Change, GameError};
use tokio::sync::{mpsc, oneshot};

use super::Host;
use super::quota::full;
use super::secrets::GameId;

#[derive(Default)]
pub(super) struct Cache(Mutex<HashMap<GameId, Arc<Slot>>>);

/// One game's place in the cache.
#[derive(Default)]
pub(super) struct Slot {
    /// Held across calls to the store, so that one server's actions on a game queue up.
    pub entry: tokio::sync::Mutex<Entry>,
    /// For the feed, which must not wait for a lock to learn that a change is known.
    pub version: AtomicU32,
    pub watchers: AtomicU32,
}

#[derive(Default)]
pub(super) struct Entry {
    /// None until it is loaded, and once it is deleted.
    pub game: Option<HostedGame>,
    pub watchers: Vec<mpsc::Sender<Arc<Change>>>,
    /// The board version that an engine here is thinking about. Dropping the sender stops it.
    pub search: Option<(u32, oneshot::Sender<()>)>,
    pub alarm_ms: Option<i64>,
    pub used_at_ms: i64,
    /// The board version that was last found not to be dead.
    pub examined: u32,
    /// The last board version that this server stored, and so has its engine answer.
    pub authored: u32,
}

/// Keeps a game in the cache while it is in use.
#[derive(Clone)]
pub(super) struct Lease {
    pub host: Arc<Host>,
    pub id: GameId,
    pub slot: Arc<Slot>,
}

impl Cache {
    pub(super) fn len(&self) -> usize {
        self.slots().len()
    }

    fn slots(&self) -> MutexGuard<'_, HashMap<GameId, Arc<Slot>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Host {
    /// A place for a game that may exist.
    pub(super) fn lease(self: &Arc<Self>, id: GameId) -> Result<Lease, GameError> {
        self.lease_within(id, self.parts.settings.max_games.saturating_mul(2))
    }

    pub(super) fn lease_within(
        self: &Arc<Self>,
        id: GameId,
        limit: usize,
    ) -> Result<Lease, GameError> {
        let mut slots = self.cache.slots();
        if slots.len() >= limit && !slots.contains_key(&id) {
            return Err(full(limit, "games in progress"));
        }
        let slot = Arc::clone(slots.entry(id).or_default());
        Ok(Lease { host: Arc::clone(self), id, slot })
    }

    /// The game's place, if it has one that is `wanted`.
    pub(super) fn cached(
        self: &Arc<Self>,
        id: GameId,
        wanted: impl FnOnce(&Slot) -> bool,
    ) -> Option<Lease> {
        let slot = Arc::clone(self.cache.slots().get(&id).filter(|slot| wanted(slot))?);
        Some(Lease { host: Arc::clone(self), id, slot })
    }

    pub(super) fn cached_ids(&self, wanted: impl Fn(&Slot) -> bool) -> Vec<GameId> {
        self.cache.slots().iter().filter(|(_, slot)| wanted(slot)).map(|(id, _)| *id).collect()
    }

    /// Drops the games that nobody has used since `before_ms`. Their alarms go too: with nobody to
    /// tell, a flag can as well be ruled on when the game is next read.
    pub(super) fn evict_idle(&self, before_ms: i64) {
        self.cache.slots().retain(|&id, slot| {
            let Some(entry) = Arc::get_mut(slot).map(|slot| slot.entry.get_mut()) else {
                return true;
            };
            let stays = entry.used_at_ms >= before_ms && entry.is_in_progress();
            if !stays {
                self.alarms.reset(id, entry.alarm_ms, None);
            }
            stays
        });
    }
}

impl Slot {
    pub(super) fn is_watched(&self) -> bool {
        self.watchers.load(Relaxed) > 0
    }
}

impl Entry {
    fn is_in_progress(&self) -> bool {
        self.game.as_ref().is_some_and(|game| !game.status().is_over())
    }
}

/// A finished or unknown game leaves with its last user, and so takes no place from a new one.
impl Drop for Lease {
    fn drop(&mut self) {
        let mut slots = self.host.cache.slots();
        // New leases are made under the lock or from another lease, so none can appear now.
        let is_last = Arc::strong_count(&self.slot) == 2;
        if is_last && self.slot.entry.try_lock().is_ok_and(|entry| !entry.is_in_progress()) {
            slots.remove(&self.id);
        }
    }
}
