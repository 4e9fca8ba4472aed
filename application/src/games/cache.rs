//! The games that this server holds.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use checkmate_ports::inbound::games::WatcherMessage;
use tokio::sync::{Notify, mpsc, oneshot};

use super::history::SharedHistory;
use super::secrets::GameId;
use super::state::CachedGame;

#[derive(Clone, Default)]
pub(super) struct Cache(Arc<Mutex<HashMap<GameId, CacheEntry>>>);

#[derive(Default)]
struct CacheEntry {
    slot: Arc<Slot>,
    leases: usize,
    metadata: Metadata,
}

/// What the background work may know of a game without waiting for its lock.
#[derive(Clone, Copy, Default)]
pub(super) struct Metadata {
    pub version: u32,
    pub watchers: usize,
    /// Whether it stays after its last lease. A finished game takes no place from a new one.
    pub keep: bool,
    pub changed_at_ms: i64,
    pub confirmed_at_ms: i64,
    /// When a player, a reader or an engine last came to it.
    pub used_at_ms: i64,
    pub revisit: Option<Revisit>,
}

/// Background work that waits for a game's lock, to bring it up to date.
#[derive(Clone, Copy)]
pub(super) struct Revisit {
    /// The version that the feed named. If the copy is there by then, nothing need be read.
    pub unless_at: Option<u32>,
}

/// One game's place in the cache.
#[derive(Default)]
pub(super) struct Slot {
    /// Held across calls to the store, so that one server's actions on a game queue up.
    pub locked: tokio::sync::Mutex<Locked>,
    /// Wakes the calls that wait for a ruling.
    pub ruled: Notify,
    pub history: SharedHistory,
}

#[derive(Default)]
pub(super) struct Locked {
    pub cached: CachedGame,
    pub watchers: Vec<mpsc::Sender<WatcherMessage>>,
    /// The board token that an engine here is thinking about. Dropping the sender stops it.
    pub search: Option<(i64, oneshot::Sender<()>)>,
}

/// Keeps a game in the cache while it is in use.
pub(super) struct Lease {
    pub id: GameId,
    pub slot: Arc<Slot>,
    cache: Cache,
}

impl Cache {
    pub fn len(&self) -> usize {
        self.entries().len()
    }

    /// The game's place. One is made for it, unless the cache holds `limit` games.
    pub fn lease(&self, id: GameId, limit: usize) -> Option<Lease> {
        let mut entries = self.entries();
        let has_room = entries.len() < limit || entries.contains_key(&id);
        has_room.then(|| self.lend(id, entries.entry(id).or_default()))
    }

    /// The game's place, if it has one that is `wanted`.
    pub fn lease_if(&self, id: GameId, wanted: impl FnOnce(&Metadata) -> bool) -> Option<Lease> {
        let mut entries = self.entries();
        entries.get_mut(&id).filter(|entry| wanted(&entry.metadata)).map(|it| self.lend(id, it))
    }

    pub fn ids(&self, wanted: impl Fn(&Metadata) -> bool) -> Vec<GameId> {
        let entries = self.entries();
        entries.iter().filter(|(_, entry)| wanted(&entry.metadata)).map(|(id, _)| *id).collect()
    }

    pub fn least_recent_use_ms(&self) -> Option<i64> {
        let entries = self.entries();
        entries.values().filter(|it| it.leases == 0).map(|it| it.metadata.used_at_ms).min()
    }

    /// Drops the games that nobody has used since `before_ms`, and names each to `evicted`.
    pub fn evict_idle(&self, before_ms: i64, evicted: impl Fn(GameId)) {
        let is_idle =
            |entry: &CacheEntry| entry.leases == 0 && entry.metadata.used_at_ms < before_ms;
        self.entries().extract_if(|_, entry| is_idle(entry)).for_each(|(id, _)| evicted(id));
    }

    fn lend(&self, id: GameId, entry: &mut CacheEntry) -> Lease {
        entry.leases += 1;
        Lease { id, slot: Arc::clone(&entry.slot), cache: self.clone() }
    }

    fn entries(&self) -> MutexGuard<'_, HashMap<GameId, CacheEntry>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Lease {
    pub fn update_metadata<T>(&self, update: impl FnOnce(&mut Metadata) -> T) -> T {
        update(&mut self.cache.entries().entry(self.id).or_default().metadata)
    }
}

impl Clone for Lease {
    fn clone(&self) -> Self {
        self.cache.lease_if(self.id, |_| true).expect("a game with a lease stays in the cache")
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut entries = self.cache.entries();
        let Some(entry) = entries.get_mut(&self.id) else { return };
        entry.leases -= 1;
        if entry.leases == 0 && !entry.metadata.keep {
            entries.remove(&self.id);
        }
    }
}
