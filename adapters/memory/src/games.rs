//! Each game's log, and a ring of the latest changes.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use async_trait::async_trait;
use checkmate_ports::outbound::game_log::{
    Append, Changes, EventRecord, FeedCursor, GameLog, SetupRecord,
};
use checkmate_ports::outbound::store::StoreError;
use checkmate_store_kit::{codec, feed};

use crate::packed::{PackedEvent, Vocabulary};
use crate::{MemoryStore, lock};

/// How many changes the feed remembers.
const FEED_LENGTH: usize = 1 << 14;

/// A log grows by this many events at a time: doubling would waste a third of the memory.
const GROWTH: usize = 16;

#[derive(Default)]
pub(crate) struct Games {
    logs: HashMap<Arc<str>, Log>,
    vocabulary: Vocabulary,
    feed: VecDeque<(Arc<str>, u32)>,
    appends: i64,
}

struct Log {
    id: Arc<str>,
    setup: Option<Box<SetupRecord>>,
    events: Vec<PackedEvent>,
}

#[async_trait]
impl GameLog for MemoryStore {
    async fn append(
        &self,
        game: &str,
        sequence: u32,
        event: &EventRecord,
    ) -> Result<Append, StoreError> {
        let Games { logs, vocabulary, feed, appends } = &mut *lock(&self.games);
        if sequence == 0 && !logs.contains_key(game) {
            let id = Arc::<str>::from(game);
            logs.insert(id.clone(), Log { id, setup: event.setup.clone(), events: Vec::new() });
        }
        let Some(log) = logs.get_mut(game) else { return Ok(Append::Conflict) };
        if log.events.len() != sequence as usize {
            let stored = log.events.get(sequence as usize);
            return Ok(codec::outcome(stored.map(|stored| stored.token), event));
        }
        if log.events.len() == log.events.capacity() {
            log.events.reserve_exact(GROWTH.max(log.events.len() / 8));
        }
        log.events.push(vocabulary.pack(event));
        if feed.len() == FEED_LENGTH {
            feed.pop_front();
        }
        feed.push_back((log.id.clone(), sequence + 1));
        *appends += 1;
        Ok(Append::Stored)
    }

    async fn read(&self, game: &str, from: u32) -> Result<Vec<EventRecord>, StoreError> {
        let games = lock(&self.games);
        let Some(log) = games.logs.get(game) else { return Ok(Vec::new()) };
        let tail = log.events.get(from as usize..).unwrap_or_default();
        let mut events: Vec<_> = tail.iter().map(|event| games.vocabulary.unpack(event)).collect();
        if let (0, Some(first)) = (from, events.first_mut()) {
            first.setup = log.setup.clone();
        }
        Ok(events)
    }

    async fn changes(&self, cursor: Option<&FeedCursor>) -> Result<Changes, StoreError> {
        let games = lock(&self.games);
        let seen = cursor.map(feed::position).transpose()?.unwrap_or(games.appends);
        let unseen = usize::try_from(games.appends.saturating_sub(seen)).ok();
        Ok(match unseen.and_then(|unseen| games.feed.len().checked_sub(unseen)) {
            Some(start) => {
                let changed = games.feed.range(start..);
                feed::reading(changed.map(|(id, length)| (id.to_string(), *length)), games.appends)
            }
            None => feed::lost(games.appends),
        })
    }

    async fn idle_games(&self, before_ms: i64, limit: usize) -> Result<Vec<String>, StoreError> {
        let games = lock(&self.games);
        let is_idle = |log: &&Log| log.events.last().is_some_and(|last| last.at_ms < before_ms);
        Ok(games.logs.values().filter(is_idle).take(limit).map(|log| log.id.to_string()).collect())
    }

    async fn delete(&self, game: &str) -> Result<(), StoreError> {
        lock(&self.games).logs.remove(game);
        Ok(())
    }
}
