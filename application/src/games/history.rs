//! A game's past, for a watcher that resumes and an action that is repeated.
//!
//! The cache keeps only the present, so the past is replayed from the log. That is done without the
//! game's lock, and no player waits for it.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use checkmate_domain::hosted::{EventKind, HostedGame};
use checkmate_domain::variants::Variants;
use checkmate_ports::inbound::games::{EventReport, GameError};
use checkmate_ports::outbound::game_log::{EventId, EventRecord};
use checkmate_ports::outbound::openings::OpeningNames;

use super::records;
use super::replay::Replay;

/// The reports of a game's latest events, in order.
#[derive(Default)]
pub(super) struct History(Vec<(EventId, Arc<EventReport>)>);

/// Lets watchers that resume together share one replay. It is freed with the last of them.
#[derive(Default)]
pub(super) struct SharedHistory(Mutex<Weak<tokio::sync::Mutex<History>>>);

impl SharedHistory {
    pub fn share(&self) -> Arc<tokio::sync::Mutex<History>> {
        let mut shared = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let history = shared.upgrade().unwrap_or_default();
        *shared = Arc::downgrade(&history);
        history
    }
}

impl History {
    /// The events of `log` that come after version `seen`.
    pub fn of(
        log: &[EventRecord],
        seen: u32,
        variants: &Variants,
        openings: &dyn OpeningNames,
    ) -> Result<Self, GameError> {
        let (mut replay, later) = rewind(log, seen, variants)?;
        let report = |record| {
            let ply_before = replay.game.game().ply();
            let event = replay.add(record)?;
            let opening = openings.of(replay.game.game());
            Ok((replay.last, Arc::new(EventReport::new(event, &replay.game, ply_before, opening))))
        };
        later.iter().map(report).collect::<Result<_, _>>().map(Self)
    }

    /// The reports after version `seen` and up to `last`, if it has them all.
    pub fn between(&self, seen: u32, last: EventId) -> Option<Vec<Arc<EventReport>>> {
        let first = self.0.iter().position(|(id, _)| id.sequence == seen)?;
        let last = self.0.iter().position(|(id, _)| *id == last)?;
        Some(self.0.get(first..=last)?.iter().map(|(_, report)| Arc::clone(report)).collect())
    }
}

/// The game as it was at `version`, and what happened next.
pub(super) fn event_after(
    log: &[EventRecord],
    version: u32,
    variants: &Variants,
) -> Result<Option<(HostedGame, EventKind)>, GameError> {
    let (Replay { game, .. }, later) = rewind(log, version, variants)?;
    let next = later.first().map(|record| records::event(record, &game)).transpose()?;
    Ok(next.map(|event| (game, event.what)))
}

/// The game as it was at `version`, from 1, and the records that follow.
fn rewind<'a>(
    log: &'a [EventRecord],
    version: u32,
    variants: &Variants,
) -> Result<(Replay, &'a [EventRecord]), GameError> {
    let (earlier, later) = log.split_at(log.len().min(version as usize));
    Ok((Replay::of(earlier, variants)?.ok_or(GameError::NotFound)?, later))
}
