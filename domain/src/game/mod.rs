mod any;
mod repetition;
mod search_line;
mod snapshot;
pub(crate) mod status;

pub use any::AnyGame;
pub use search_line::SearchLine;
pub use snapshot::Snapshot;

use std::ops::Range;

use crate::variants::Standard;
use crate::{
    Bitboard, DrawReason, IllegalMove, IllegalReason, Move, MoveKind, Piece, Position, Square,
    Status, Variant,
};

/// The most plies that a [`Game`] holds. The longest game that the Laws allow has 17,697.
pub const MAX_PLIES: usize = 20_000;

/// A position is kept every so many plies. The others are replayed from it when they are needed,
/// which keeps a game small and its undo quick at any length.
const CHECKPOINT_PLIES: usize = 64;

/// A starting position and the moves played from it, with undo and redo.
///
/// Like a real score sheet, it goes on past an automatic draw; [`first_automatic_draw`] tells.
///
/// ```
/// use checkmate_domain::{DrawReason, Game};
///
/// let mut game: Game = Game::default();
/// for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
///     game.play_text(text)?;
/// }
/// assert_eq!(game.claimable_draws(), [DrawReason::ThreefoldRepetition]);
/// game.undo();
/// assert_eq!(game.claimable_draws(), []);
/// # Ok::<(), checkmate_domain::IllegalMove>(())
/// ```
///
/// [`first_automatic_draw`]: Self::first_automatic_draw
#[derive(Clone, Debug)]
pub struct Game<V: Variant = Standard> {
    start: Position<V>,
    position: Position<V>,
    /// The moves played, then those that can be redone.
    turns: Vec<Turn>,
    ply: usize,
    checkpoints: Vec<Position<V>>,
    first_automatic_draw: Option<(u32, DrawReason)>,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
struct Turn {
    played: Move,
    /// Of the position that the move was played in.
    fingerprint: u8,
}

impl<V: Variant> Game<V> {
    /// A game that starts from `start`.
    pub fn new(start: Position<V>) -> Self {
        Self::with_capacity(start, 0)
    }

    pub(crate) fn with_capacity(start: Position<V>, plies: usize) -> Self {
        Self {
            start,
            position: start,
            turns: Vec::with_capacity(plies),
            ply: 0,
            checkpoints: Vec::new(),
            first_automatic_draw: None,
        }
    }

    /// The position that it started from.
    pub fn start(&self) -> &Position<V> {
        &self.start
    }

    /// The position now.
    #[inline]
    pub fn position(&self) -> &Position<V> {
        &self.position
    }

    /// How many moves have been played, counting each side's.
    #[inline]
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The moves played, in order.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> + DoubleEndedIterator + '_ {
        self.turns[..self.ply].iter().map(|turn| turn.played)
    }

    /// Each move from ply `first` on, with the position that it was played in.
    pub fn history(&self, first: usize) -> impl Iterator<Item = (Position<V>, Move)> + '_ {
        let first = first.min(self.ply);
        self.turns[first..self.ply].iter().scan(self.replay_to(first), |position, turn| {
            Some((std::mem::replace(position, position.play(turn.played)), turn.played))
        })
    }

    /// The position after `ply` moves, if that many have been played.
    pub fn position_at(&self, ply: usize) -> Option<Position<V>> {
        (ply <= self.ply).then(|| self.replay_to(ply))
    }

    /// The pieces that have been taken, in order, each followed by any that exploded with it.
    pub fn captured(&self) -> impl Iterator<Item = Piece> + '_ {
        let captures = self.history(0).filter_map(|(before, m)| Some((before, m, m.captured()?)));
        captures.flat_map(|(before, m, victim)| {
            let left = before.play(m).placement().occupied();
            let beside = Square::at(m.to().file(), m.from().rank());
            let taken = if m.kind() == MoveKind::EnPassant { beside } else { m.to() };
            let survivor = Bitboard::of(m.from()).when(left.contains(m.to()));
            let exploded = before.placement().occupied() & !(left | survivor | taken);
            let exploded =
                exploded.into_iter().filter_map(move |it| before.placement().piece_at(it));
            [victim.of(!before.turn())].into_iter().chain(exploded)
        })
    }

    /// Plays a move, and forgets those that could be redone. An illegal move changes nothing.
    pub fn play(&mut self, m: Move) -> Result<(), IllegalMove> {
        if self.position.is_legal(m) {
            return self.push(m);
        }
        let of_another_position = || {
            IllegalMove::new(
                IllegalReason::WrongPosition,
                format!("{m} was made for another position."),
            )
        };
        Err(self.position.read_move(&m.to_string()).err().unwrap_or_else(of_another_position))
    }

    /// Reads a move as [`Position::read_move`] does, and plays it.
    pub fn play_text(&mut self, text: &str) -> Result<Move, IllegalMove> {
        let m = self.position.read_move(text)?;
        self.push(m).map(|()| m)
    }

    /// Plays a move that is known to be legal.
    pub(crate) fn push(&mut self, played: Move) -> Result<(), IllegalMove> {
        self.turns.truncate(self.ply);
        self.try_push(played).then_some(()).ok_or_else(|| {
            IllegalMove::new(
                IllegalReason::GameTooLong,
                format!("A game holds at most {MAX_PLIES} plies."),
            )
        })
    }

    /// As [`push`](Self::push), in a game that has no move to redo. It says false if the game is full.
    #[inline(always)]
    pub(crate) fn try_push(&mut self, played: Move) -> bool {
        if self.ply >= MAX_PLIES {
            return false;
        }
        self.turns.push(Turn { played, fingerprint: repetition::fingerprint(&self.position) });
        self.advance(played);
        true
    }

    /// Takes the last move back.
    pub fn undo(&mut self) -> Option<Move> {
        self.ply = self.ply.checked_sub(1)?;
        self.checkpoints.truncate(self.ply / CHECKPOINT_PLIES);
        self.position = self.replay_to(self.ply);
        self.first_automatic_draw.take_if(|(ply, _)| *ply as usize >= self.ply);
        Some(self.turns[self.ply].played)
    }

    /// Plays again the move that was last taken back.
    pub fn redo(&mut self) -> Option<Move> {
        let played = self.turns.get(self.ply)?.played;
        self.advance(played);
        Some(played)
    }

    /// How the game stands now.
    pub fn status(&self) -> Status {
        self.status_of(&self.position, self.ply)
    }

    fn status_of(&self, position: &Position<V>, ply: usize) -> Status {
        match position.status() {
            Status::Active | Status::Check if self.has_occurred(position, ply, 5) => {
                Status::Draw(DrawReason::FivefoldRepetition)
            }
            status => status,
        }
    }

    /// The first automatic draw that play went on after, with the ply at which it stood.
    pub fn first_automatic_draw(&self) -> Option<(usize, DrawReason)> {
        self.first_automatic_draw.map(|(ply, reason)| (ply as usize, reason))
    }

    /// The draws that the side to move may claim as the position stands (articles 9.2.1.2, 9.3.2).
    pub fn claimable_draws(&self) -> Vec<DrawReason> {
        if self.status().is_over() { Vec::new() } else { self.grounds_for_claim() }
    }

    /// As [`claimable_draws`](Self::claimable_draws), even if the game has ended already.
    pub fn grounds_for_claim(&self) -> Vec<DrawReason> {
        self.claims_in(&self.position, self.ply)
    }

    /// The draws that the side to move may claim by announcing `intended` (articles 9.2.1.1, 9.3.1).
    /// There is none if the move is illegal, or mates.
    pub fn claimable_draws_with(&self, intended: Move) -> Vec<DrawReason> {
        if self.status().is_over() || !self.position.is_legal(intended) {
            return Vec::new();
        }
        let next = self.position.play(intended);
        if next.status().winner().is_some() {
            Vec::new()
        } else {
            self.claims_in(&next, self.ply + 1)
        }
    }

    fn claims_in(&self, position: &Position<V>, ply: usize) -> Vec<DrawReason> {
        let threefold =
            self.has_occurred(position, ply, 3).then_some(DrawReason::ThreefoldRepetition);
        let fifty_moves =
            (position.plies_without_progress() >= 2 * 50).then_some(DrawReason::FiftyMoves);
        threefold.into_iter().chain(fifty_moves).collect()
    }

    #[inline(always)]
    fn advance(&mut self, played: Move) {
        // A fifth occurrence takes 16 quiet plies, so most positions need no closer look.
        if (self.position.reversible_plies() >= 16 || self.position.is_insufficient_material())
            && self.first_automatic_draw.is_none()
        {
            self.first_automatic_draw =
                self.automatic_draw().map(|reason| (self.ply as u32, reason));
        }
        self.position.play_in_place(played);
        self.ply += 1;
        if self.ply.is_multiple_of(CHECKPOINT_PLIES) {
            self.checkpoints.push(self.position);
        }
    }

    /// For a position that is known to have a legal move.
    #[inline(never)]
    fn automatic_draw(&self) -> Option<DrawReason> {
        if self.position.is_insufficient_material() {
            Some(DrawReason::InsufficientMaterial)
        } else if self.position.plies_without_progress() >= 2 * 75 {
            Some(DrawReason::SeventyFiveMoves)
        } else {
            self.has_occurred(&self.position, self.ply, 5).then_some(DrawReason::FivefoldRepetition)
        }
    }

    fn replay_to(&self, ply: usize) -> Position<V> {
        let passed = ply / CHECKPOINT_PLIES;
        let mut position = passed.checked_sub(1).map_or(self.start, |it| self.checkpoints[it]);
        self.replay(&mut position, passed * CHECKPOINT_PLIES..ply);
        position
    }

    /// Plays the moves of `plies` in `position`, which stood before the first of them.
    #[cfg_attr(for_speed, inline(always))]
    pub(crate) fn replay(&self, position: &mut Position<V>, plies: Range<usize>) {
        for turn in &self.turns[plies] {
            position.play_in_place(turn.played);
        }
    }
}

/// A game from the variant's starting position.
impl<V: Variant> Default for Game<V> {
    fn default() -> Self {
        Self::new(Position::default())
    }
}
