//! A game as its players and watchers see it.

use super::{ClockReading, HostedGame, Offers};
use crate::{Color, Move, Piece};

/// What a hosted game adds to its position, at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Situation {
    /// See [`HostedGame::version`].
    pub version: u32,
    /// How many moves stand, counting each side's.
    pub ply: usize,
    /// The pieces that have been taken, in order, each with its name.
    pub captured: Vec<(Piece, &'static str)>,
    /// The offers that stand.
    pub offers: Offers,
    /// Whether an undo can be reversed.
    pub can_redo: bool,
    /// The clock, if there is one.
    pub clock: Option<ClockReading>,
    /// See [`HostedGame::aborts_at_ms`].
    pub aborts_at_ms: Option<i64>,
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
    pub fn situation(&self, now_ms: i64) -> Situation {
        let board = self.board();
        let named = |piece: Piece| (piece, board.role_name(piece.role));
        Situation {
            version: self.version(),
            ply: board.ply(),
            captured: board.captured().into_iter().map(named).collect(),
            offers: self.offers,
            can_redo: !self.undone.is_empty(),
            clock: self.clock_at(now_ms),
            aborts_at_ms: self.aborts_at_ms(),
        }
    }

    /// What the clock shows at `now_ms`, if there is one.
    pub fn clock_at(&self, now_ms: i64) -> Option<ClockReading> {
        Some(self.clock()?.read(self.not_before_last_event(now_ms)))
    }

    /// The moves that stand, from ply `first` on.
    pub fn moves_from(&self, first: usize) -> Vec<PlayedMove> {
        let is_timed = self.terms.time_control.is_some();
        // The timesheet is read from its start, which the last move alone has no need of.
        let is_last = first.checked_add(1) == Some(self.board.ply()) && !self.status.is_over();
        let times: Vec<_> = match is_last {
            true => vec![self.times],
            false => self.all_times().take(self.board.ply() + 1).skip(1).skip(first).collect(),
        };
        let moves = self.board.moves_from(first).into_iter().zip(first..);
        moves
            .zip(times)
            .map(|(((played, san), ply), times)| PlayedMove {
                played,
                san,
                side: self.turn_at(ply),
                at_ms: times.played_at_ms,
                clock_ms: is_timed.then_some(times.mover_ms),
            })
            .collect()
    }
}
