//! A game as its players and watchers see it.

use super::{ClockReading, HostedGame, Offers};
use crate::{Color, Move, Piece};

/// What a hosted game adds to its position at one moment: the clock, the offers and the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LiveState {
    /// See [`HostedGame::version`].
    pub version: u32,
    /// How many moves stand, counting each side's.
    pub ply: usize,
    /// The pieces that have been taken or exploded, in order, each with its name.
    pub captured: Vec<(Piece, &'static str)>,
    /// The offers that stand.
    pub offers: Offers,
    /// Whether an undo can be reversed.
    pub can_redo: bool,
    /// The clock, if there is one.
    pub clock: Option<ClockReading>,
    /// See [`HostedGame::aborts_at_ms`].
    pub aborts_at_ms: Option<i64>,
    /// See [`HostedGame::is_ended_by_arbiter`].
    pub is_ended_by_arbiter: bool,
    /// See [`HostedGame::cancelled_by`].
    pub cancelled_by: Option<Color>,
    /// See [`HostedGame::note`].
    pub note: Option<Box<str>>,
}

/// A move that stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayedMove {
    /// The move.
    pub played: Move,
    /// Its SAN.
    pub san: String,
    /// Who played it.
    pub side: Color,
    /// When.
    pub at_ms: i64,
    /// Its player's time after it, in a timed game.
    pub clock_ms: Option<i64>,
}

impl HostedGame {
    /// How things stand at `now_ms`.
    pub fn live_state(&self, now_ms: i64) -> LiveState {
        let game = self.game();
        let named = |piece: Piece| (piece, game.role_name(piece.role));
        LiveState {
            version: self.version(),
            ply: game.ply(),
            captured: game.captured().into_iter().map(named).collect(),
            offers: self.offers,
            can_redo: !self.undone.is_empty(),
            clock: self.clock_at(now_ms),
            aborts_at_ms: self.aborts_at_ms(),
            is_ended_by_arbiter: self.is_ended_by_arbiter,
            cancelled_by: self.cancelled_by,
            note: self.note.clone(),
        }
    }

    /// What the clock shows at `now_ms`, if there is one.
    pub fn clock_at(&self, now_ms: i64) -> Option<ClockReading> {
        Some(self.clock()?.read(self.not_before_last_event(now_ms)))
    }

    /// The moves that stand, from ply `first` on.
    pub fn moves_from(&self, first: usize) -> Vec<PlayedMove> {
        let is_timed = self.terms.time_control.is_some();
        let moves = self.game.moves_from(first).into_iter().zip(first..);
        moves
            .map(|((played, san), ply)| PlayedMove {
                played,
                san,
                side: self.turn_at(ply),
                at_ms: self.move_times[ply].at_ms,
                clock_ms: is_timed.then_some(self.move_times[ply].clock_ms),
            })
            .collect()
    }
}
