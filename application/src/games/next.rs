//! What happens next to a game: pure functions of what is known, what is wanted and the time.

use checkmate_domain::hosted::{Decision, Event, Forfeit};
use checkmate_ports::inbound::games::GameError;

use super::intent::Intent;
use super::settings::{Settings, millis};
use super::state::{CachedGame, Freshness, GameCopy, LastAppend, RETRY_MS, Ruling};

/// How long after its thinking time another server's engine is given up for lost.
const TAKEOVER_MS: i64 = 2000;

/// What a call wants.
#[derive(Clone, Copy)]
pub(super) enum Goal<'a> {
    /// The game as it stands, with whatever is due ruled on.
    Look,
    Act(&'a Intent),
}

impl<'a> Goal<'a> {
    pub fn note(self) -> Option<&'a str> {
        if let Self::Act(intent) = self { intent.note() } else { None }
    }
}

#[derive(Debug, PartialEq)]
pub(super) enum Step {
    ReadAll,
    ReadTail,
    /// Put the log's length in the feed.
    Announce,
    /// Ask whether the position is dead.
    Examine,
    /// If `is_goal`, the call has succeeded once this is stored.
    Append {
        event: Event,
        is_goal: bool,
    },
    AskRuling(Forfeit),
    Finish(Result<Outcome, GameError>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Done,
    /// Nothing can happen until a ruling has come.
    AwaitsRuling,
}

/// The next step of a call that arrived at `now_ms`.
pub(super) fn step(cached: &CachedGame, goal: Goal<'_>, now_ms: i64, limits: &Settings) -> Step {
    let copy = match cached {
        CachedGame::Unread => return Step::ReadAll,
        CachedGame::Absent => return Step::Finish(Err(GameError::NotFound)),
        CachedGame::Present(copy) => copy,
    };
    // A wrong token waits for no ruling. It may be a new one that the copy has not heard of.
    let stranger = || match goal {
        Goal::Act(intent) => Some(Step::Finish(Err(intent.authorize(&copy.replay.game).err()?))),
        Goal::Look => None,
    };
    let step = repair(copy).or_else(stranger).or_else(|| due(copy, now_ms));
    let step = step.unwrap_or_else(|| match goal {
        Goal::Act(intent) => act(copy, intent, now_ms, limits),
        Goal::Look => Step::Finish(Ok(Outcome::Done)),
    });
    // The store checks an append. An answer or a search would rest on the copy alone.
    match step {
        Step::Finish(_) | Step::AskRuling(_) if copy.freshness != Freshness::Confirmed => {
            Step::ReadTail
        }
        step => step,
    }
}

/// What must be put right between the copy, the log and the feed before anything is decided.
fn repair(copy: &GameCopy) -> Option<Step> {
    match (copy.freshness, copy.last_append) {
        (Freshness::Diverged, _) => Some(Step::ReadAll),
        (Freshness::Behind | Freshness::Unknown { .. }, _) => Some(Step::ReadTail),
        (_, LastAppend::Unannounced) => Some(Step::Announce),
        _ => None,
    }
}

/// What happens with no player acting.
fn due(copy: &GameCopy, now_ms: i64) -> Option<Step> {
    let game = &copy.replay.game;
    let decision = match (copy.ruling, copy.is_dead) {
        (Ruling::Awaited(_), _) => return Some(Step::Finish(Ok(Outcome::AwaitsRuling))),
        (Ruling::Made(event), _) => Decision::Record(event),
        _ if game.status().is_over() => return None,
        (_, None) => return Some(Step::Examine),
        (_, Some(true)) => Decision::Record(game.dead_position()),
        (_, Some(false)) => game.due(now_ms)?,
    };
    Some(carry_out(decision, false))
}

fn act(copy: &GameCopy, intent: &Intent, now_ms: i64, limits: &Settings) -> Step {
    let current = copy.replay.game.version();
    match intent.decide(&copy.replay, now_ms) {
        Ok(Decision::Record(event))
            if current >= limits.max_changes && event.what.ending().is_none() =>
        {
            Step::Finish(Err(GameError::TooLong(limits.max_changes)))
        }
        Ok(decision) => carry_out(decision, true),
        Err(refusal) => Step::Finish(Err(refusal)),
    }
}

fn carry_out(decision: Decision, is_goal: bool) -> Step {
    match decision {
        Decision::Record(event) => Step::Append { event, is_goal },
        Decision::Forfeit(forfeit) => Step::AskRuling(forfeit),
        Decision::Unchanged => Step::Finish(Ok(Outcome::Done)),
    }
}

/// What a server owes a game between calls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Duties {
    /// When to look at it again unasked.
    pub alarm_ms: Option<i64>,
    /// Whether an engine here should be thinking about its position.
    pub search: bool,
    /// Whether there is any reason to keep it in the cache.
    pub keep: bool,
}

pub(super) fn duties(cached: &CachedGame, now_ms: i64, limits: &Settings) -> Duties {
    let Some(copy) = cached.copy() else { return Duties::default() };
    if let Freshness::Unknown { retry_at_ms } = copy.freshness {
        return Duties { alarm_ms: Some(retry_at_ms), search: false, keep: true };
    }
    let game = &copy.replay.game;
    let is_playing = !game.status().is_over() && copy.ruling == Ruling::NotNeeded;
    let is_engines_turn = is_playing
        && game.terms().seat(game.game().turn()).engine().is_some()
        && game.version() < limits.max_changes;
    // The server that stored the last move searches at once. Any other waits to take over.
    let takeover_ms = game.changed_at_ms() + millis(limits.think_time) + TAKEOVER_MS;
    let search = is_engines_turn && (copy.moved_here || takeover_ms <= now_ms);
    let alarms = [
        game.deadline_ms().filter(|_| is_playing),
        (is_engines_turn && !search).then_some(takeover_ms),
        (copy.last_append != LastAppend::Settled).then_some(now_ms + RETRY_MS),
    ];
    let alarm_ms = alarms.into_iter().flatten().min();
    Duties { alarm_ms, search, keep: !game.status().is_over() || alarm_ms.is_some() }
}
