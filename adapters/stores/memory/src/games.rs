//! Each game's log, and a ring of the latest changes.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::game_log::{
    Append, Changes, EventId, EventRecord, FeedCursor, GameLog, SetupRecord,
};
use checkmate_store_kit::catalogue::CatalogueEntry;
use checkmate_store_kit::{codec, feed};

use crate::catalogue::Sections;
use crate::described::described;
use crate::packed::{PackedEvent, Vocabulary, own_text};
use crate::{MemoryStore, lock};

/// How many changes the feed remembers.
const FEED_LENGTH: usize = 1 << 14;

/// A log grows by this many events at a time: doubling would waste a third of the memory.
const GROWTH: usize = 16;

described! {
    /// Everything about games, behind one lock.
    #[derive(Default)]
    pub(crate) struct Games {
        /// Each game's log, by its id.
        pub(crate) logs: BTreeMap<Arc<str>, Log>,
        /// The games by status, player and event.
        pub(crate) sections: Sections,
        /// The words that the events use.
        vocabulary: Vocabulary,
        /// The latest appends, oldest first.
        feed: VecDeque<FeedEntry>,
        /// How many appends there have been. A cursor of the feed is this number.
        appends: i64,
    }

    /// One game.
    pub(crate) struct Log {
        /// The game's id.
        id: Arc<str>,
        /// The variant, the start, the clock and the players.
        setup: Option<Box<SetupRecord>>,
        /// Its events, in order.
        events: Vec<PackedEvent>,
        /// The detail of each event that plays no move, with the event's place in the log.
        texts: Vec<(u32, Box<str>)>,
    }

    /// One append.
    pub(crate) struct FeedEntry {
        /// The game's id.
        game: Arc<str>,
        /// The length that its log reached.
        length: u32,
    }
}

impl Log {
    fn is_idle(&self, before_ms: i64) -> bool {
        self.events.last().is_some_and(|last| last.at_ms < before_ms)
    }

    fn entry(&self) -> Option<CatalogueEntry> {
        Some(CatalogueEntry::new(&self.id, self.events.first()?.at_ms, self.setup.as_deref()?))
    }
}

#[async_trait]
impl GameLog for MemoryStore {
    async fn append(
        &self,
        game: &str,
        after: Option<EventId>,
        event: &EventRecord,
    ) -> StoreResult<Append> {
        Ok(lock(&self.games).add(game, after, event))
    }

    /// An append writes the feed under the same lock.
    async fn announce(&self, _game: &str, _length: u32) -> StoreResult<()> {
        Ok(())
    }

    async fn read(&self, game: &str, from: u32) -> StoreResult<Vec<EventRecord>> {
        let games = lock(&self.games);
        let Some(log) = games.logs.get(game) else { return Ok(Vec::new()) };
        let tail = log.events.get(from as usize..).unwrap_or_default();
        let mut events: Vec<_> = tail.iter().map(|event| games.vocabulary.unpack(event)).collect();
        if let (0, Some(first)) = (from, events.first_mut()) {
            first.setup = log.setup.clone();
        }
        for (sequence, text) in log.texts.iter().rev().take_while(|(sequence, _)| *sequence >= from)
        {
            events[(sequence - from) as usize].detail = Some(text.to_string());
        }
        Ok(events)
    }

    async fn changes(&self, cursor: Option<&FeedCursor>) -> StoreResult<Changes> {
        let games = lock(&self.games);
        let seen = cursor.map(feed::position).transpose()?.unwrap_or(games.appends);
        let unseen = usize::try_from(games.appends.saturating_sub(seen)).ok();
        Ok(match unseen.and_then(|unseen| games.feed.len().checked_sub(unseen)) {
            Some(start) => {
                let changed = games.feed.range(start..);
                feed::reading(changed.map(|it| (it.game.to_string(), it.length)), games.appends)
            }
            None => feed::lost(games.appends),
        })
    }

    async fn idle_games(&self, before_ms: i64, limit: usize) -> StoreResult<Vec<String>> {
        let games = lock(&self.games);
        let idle = games.logs.values().filter(|log| log.is_idle(before_ms));
        Ok(idle.take(limit).map(|log| log.id.to_string()).collect())
    }

    async fn last_event_ms(&self) -> StoreResult<Option<i64>> {
        Ok(lock(&self.games).logs.values().filter_map(|log| Some(log.events.last()?.at_ms)).max())
    }

    async fn delete_if_idle(&self, game: &str, before_ms: i64) -> StoreResult<bool> {
        let mut games = lock(&self.games);
        let is_idle = games.logs.get(game).is_some_and(|log| log.is_idle(before_ms));
        if is_idle && let Some(entry) = games.logs.remove(game).and_then(|log| log.entry()) {
            games.sections.remove(&entry, false);
            games.sections.remove(&entry, true);
        }
        Ok(is_idle)
    }
}

impl Games {
    pub(crate) fn add(
        &mut self,
        game: &str,
        after: Option<EventId>,
        event: &EventRecord,
    ) -> Append {
        let sequence = codec::sequence_after(after);
        let Self { logs, sections, vocabulary, feed, appends } = self;
        if sequence == 0 && !logs.contains_key(game) {
            let id = Arc::<str>::from(game);
            let (setup, texts) = (event.setup.clone(), Vec::with_capacity(1));
            logs.insert(id.clone(), Log { id, setup, events: Vec::new(), texts });
        }
        let Some(log) = logs.get_mut(game) else { return Append::Conflict };
        let is_other_log = after.map(|it| it.token) != log.events.last().map(|last| last.token);
        if log.events.len() != sequence as usize || is_other_log {
            let stored = log.events.get(sequence as usize);
            return codec::outcome(stored.map(|stored| stored.token), event);
        }
        if log.events.len() == log.events.capacity() {
            log.events.reserve_exact(GROWTH.max(log.events.len() / 8));
        }
        log.events.push(vocabulary.pack(event));
        log.texts.extend(own_text(event).map(|text| (sequence, text.into())));
        let is_over = event.result.is_some();
        if let Some(entry) = (sequence == 0 || is_over).then(|| log.entry()).flatten() {
            sections.remove(&entry, !is_over);
            sections.enter(&entry, is_over);
        }
        if feed.len() == FEED_LENGTH {
            feed.pop_front();
        }
        feed.push_back(FeedEntry { game: log.id.clone(), length: sequence + 1 });
        *appends += 1;
        Append::Stored
    }
}
