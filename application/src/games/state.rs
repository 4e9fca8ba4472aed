//! What one server knows of one game, and how each answer of the store changes that.
//!
//! Nothing here waits, or reads a clock. `next` says what to ask, and `driver` asks it.

use checkmate_domain::hosted::{Event, Forfeit, HostedGame};
use checkmate_domain::variants::Variants;
use checkmate_ports::outbound::game_log::{EventId, EventRecord};
use checkmate_ports::outbound::{StoreError, StoreResult};

use super::outages::Outages;
use super::replay::Replay;

/// How soon a game is looked at again after a failure, or while an append's outcome is unknown.
pub(super) const RETRY_MS: i64 = 1000;
/// How long a failed append is looked for once the store answers again. It may be on its way still.
const STRAGGLER_MS: i64 = 30_000;

#[derive(Default)]
pub(super) enum CachedGame {
    /// The store has not been asked.
    #[default]
    Unread,
    /// The store has no such game.
    Absent,
    Present(Box<GameCopy>),
}

/// A server's copy of a game. The store's log is the truth.
pub(super) struct GameCopy {
    pub replay: Replay,
    pub freshness: Freshness,
    pub last_append: LastAppend,
    pub ruling: Ruling,
    /// Whether the position is dead (article 5.2.2), once that has been asked.
    pub is_dead: Option<bool>,
    /// Whether this server stored the last move, and so has its engine answer.
    pub moved_here: bool,
    /// The outages that an import brought with the game, once they have been read.
    pub own_outages: Option<Outages>,
    /// How far the watchers know the present deadline to have been put off.
    pub told_excused_ms: i64,
}

/// How the copy stands to the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Freshness {
    /// The store has confirmed it during the present call.
    Confirmed,
    /// It was right once. An append may still be tried, since it names the event that it follows.
    Unconfirmed,
    /// An append met a conflict.
    Behind,
    /// Its last event is not in the log: the game was deleted, or restored from a backup.
    Diverged,
    /// The store failed when it was last asked.
    Unknown { retry_at_ms: i64 },
}

/// What became of this server's last append.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LastAppend {
    /// It was refused, or stored and put in the feed.
    Settled,
    /// It failed, and may land all the same. The log is watched for it until then.
    InDoubt { until_ms: Option<i64> },
    /// Its place was since found filled, and the feed may not say so.
    Unannounced,
}

/// The ruling on a resignation or a fallen flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ruling {
    NotNeeded,
    /// Play has ended, and the search for the result goes on.
    Awaited(Forfeit),
    /// This event is still to be stored.
    Made(Event),
}

/// What the game's watchers must be told.
pub(super) enum Notice<'a> {
    Event {
        event: Event,
        game: &'a HostedGame,
        ply_before: usize,
    },
    /// What they have been told no longer holds.
    Reloaded(&'a HostedGame),
    Deleted,
}

pub(super) type Tell<'a> = &'a mut dyn FnMut(Notice<'_>);

impl CachedGame {
    /// A game whose first event this server has just stored.
    pub fn created(replay: Replay) -> Self {
        let own_outages = Some(Outages::default());
        Self::Present(Box::new(GameCopy { moved_here: true, own_outages, ..GameCopy::new(replay) }))
    }

    pub fn copy(&self) -> Option<&GameCopy> {
        if let Self::Present(copy) = self { Some(copy) } else { None }
    }

    pub fn copy_mut(&mut self) -> Option<&mut GameCopy> {
        if let Self::Present(copy) = self { Some(copy) } else { None }
    }

    /// A new call begins. What the store told an earlier one may have changed since.
    pub fn begin_call(&mut self) {
        match self {
            Self::Absent => *self = Self::Unread,
            Self::Present(copy) if copy.freshness == Freshness::Confirmed => {
                copy.freshness = Freshness::Unconfirmed;
            }
            _ => {}
        }
    }

    /// The store has given the whole log.
    pub fn read_all(
        &mut self,
        log: &[EventRecord],
        variants: &Variants,
        tell: Tell<'_>,
    ) -> StoreResult<()> {
        let Some(replay) = Replay::of(log, variants)? else {
            *self = Self::Absent;
            tell(Notice::Deleted);
            return Ok(());
        };
        tell(Notice::Reloaded(&replay.game));
        *self = Self::Present(Box::new(GameCopy::new(replay)));
        Ok(())
    }
}

impl GameCopy {
    fn new(replay: Replay) -> Self {
        Self {
            replay,
            freshness: Freshness::Confirmed,
            last_append: LastAppend::Settled,
            ruling: Ruling::NotNeeded,
            is_dead: None,
            moved_here: false,
            own_outages: None,
            told_excused_ms: 0,
        }
    }

    /// The store has given the log from the copy's last event on, that event included.
    pub fn read_tail(
        &mut self,
        tail: &[EventRecord],
        now_ms: i64,
        tell: Tell<'_>,
    ) -> StoreResult<()> {
        if tail.first().is_none_or(|first| first.token != self.replay.last.token) {
            self.freshness = Freshness::Diverged;
            return Ok(());
        }
        let news = &tail[1..];
        if news.is_empty() && self.freshness == Freshness::Behind {
            let lagging = "the store refused an event, and shows none in its place";
            return Err(StoreError::Unavailable(lagging.into()));
        }
        if let LastAppend::InDoubt { until_ms } = self.last_append {
            self.last_append = match until_ms.unwrap_or(now_ms + STRAGGLER_MS) {
                _ if !news.is_empty() => LastAppend::Unannounced,
                until_ms if until_ms <= now_ms => LastAppend::Settled,
                until_ms => LastAppend::InDoubt { until_ms: Some(until_ms) },
            };
        }
        // Old events may be an import's. Another server's come at once.
        if news.last().is_some_and(|last| now_ms - last.at_ms > RETRY_MS) {
            self.own_outages = None;
        }
        news.iter().try_for_each(|record| self.add(record, false, tell))?;
        self.freshness = Freshness::Confirmed;
        Ok(())
    }

    /// The store has taken this server's append.
    pub fn stored(&mut self, record: &EventRecord, tell: Tell<'_>) -> StoreResult<()> {
        (self.freshness, self.last_append) = (Freshness::Confirmed, LastAppend::Settled);
        self.add(record, true, tell)
    }

    /// The ruling that was asked for when the log ended at `asked_at` has come. It is void if the
    /// game has gone on meanwhile, on a server that did not know of the forfeit.
    pub fn ruled(&mut self, asked_at: EventId, forfeit: Forfeit, opponent_can_mate: bool) {
        if (self.replay.last, self.ruling) == (asked_at, Ruling::Awaited(forfeit)) {
            self.ruling = Ruling::Made(forfeit.rule(opponent_can_mate));
        }
    }

    /// A call to the store has failed.
    pub fn failed(&mut self, was_append: bool, now_ms: i64) {
        self.freshness = Freshness::Unknown { retry_at_ms: now_ms + RETRY_MS };
        if was_append {
            self.last_append = LastAppend::InDoubt { until_ms: None };
        }
    }

    fn add(&mut self, record: &EventRecord, is_own: bool, tell: Tell<'_>) -> StoreResult<()> {
        let ply_before = self.replay.game.game().ply();
        let event = self.replay.add(record)?;
        self.ruling = Ruling::NotNeeded;
        if self.replay.board_token == record.token {
            (self.is_dead, self.moved_here) = (None, is_own);
            self.told_excused_ms = self.replay.game.excused_ms();
        }
        tell(Notice::Event { event, game: &self.replay.game, ply_before });
        Ok(())
    }
}
