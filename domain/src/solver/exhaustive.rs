//! What an exhaustive search answers, whatever the attacker's aim.

use super::table::Note;
use crate::{Move, Position, Variant};

/// The caller asked to stop.
pub(super) struct Stopped;

/// Asked every thousand or so positions whether to stop.
pub(super) type Poll<'a> = &'a mut dyn FnMut() -> bool;

/// Counts positions down to the next poll.
#[derive(Default)]
pub(super) struct Countdown(usize);

impl Countdown {
    #[inline(always)]
    pub fn tick(&mut self, poll: Poll) -> Result<(), Stopped> {
        self.spend(1, poll)
    }

    /// For work that takes as long as so many positions.
    #[inline(always)]
    pub fn spend(&mut self, positions: usize, poll: Poll) -> Result<(), Stopped> {
        self.0 += positions;
        if self.0 < 1024 {
            return Ok(());
        }
        self.0 = 0;
        if poll() { Err(Stopped) } else { Ok(()) }
    }
}

/// A search that leaves out nothing that could matter, so its "no" is as good as its "yes".
pub(super) trait ExhaustiveSearch<V: Variant> {
    /// The attacker's quickest win within `moves`, with its length.
    fn quickest_win(
        &mut self,
        position: &Position<V>,
        moves: u8,
        poll: Poll,
    ) -> Result<Option<(Move, u8)>, Stopped>;

    /// Whether the defender, who is to move, cannot outlast `moves` more of the attacker's.
    fn is_lost(&mut self, position: &Position<V>, moves: u8, poll: Poll) -> Result<bool, Stopped>;

    /// Whether the defender's move to `position` has itself met the stipulation.
    fn has_ended(&self, _position: &Position<V>) -> bool {
        false
    }

    /// The attacker's moves, the most promising first.
    fn ordered_attacks(&mut self, position: &Position<V>, _moves: u8) -> Vec<Move> {
        position.legal_moves()
    }

    /// Whether the defender's move to `position` outlasts `moves` more of the attacker's.
    fn holds(&mut self, position: &Position<V>, moves: u8, poll: Poll) -> Result<bool, Stopped> {
        Ok(!self.has_ended(position)
            && (moves == 0 || self.quickest_win(position, moves, poll)?.is_none()))
    }
}

/// What is proven about one position, in moves left to the attacker.
#[derive(Clone, Copy)]
pub(super) struct MateBounds {
    /// The attacker cannot win with this many moves.
    pub too_few: u8,
    /// The attacker can with this many.
    pub enough: u8,
    /// The attacker's move that does it, or the defender's that held last.
    pub best: Option<Move>,
}

impl MateBounds {
    pub const NONE: Self = Self { too_few: 0, enough: u8::MAX, best: None };

    /// With the attacker to move: a search at `length` has `found` this.
    pub fn learn(&mut self, length: u8, found: Option<Move>) {
        self.best = found;
        *(if found.is_some() { &mut self.enough } else { &mut self.too_few }) = length;
    }

    /// With the attacker to move, the win that is known within `moves`.
    pub fn win_within(self, moves: u8) -> Option<(Move, u8)> {
        self.best.filter(|_| self.enough <= moves).map(|m| (m, self.enough))
    }
}

impl Note for MateBounds {
    fn worth(&self) -> u8 {
        self.too_few + u8::from(self.enough != u8::MAX)
    }
}
