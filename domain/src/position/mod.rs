mod castling;
mod legal_moves;
mod material;
mod packed_move;
mod perft;
mod play;
mod selection;
mod tactics;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

pub use selection::Selection;

use crate::cpu::{Cpu, Portable};
use crate::variants::{Form, KingRule, Standard};
use crate::{
    Bitboard, Color, DrawReason, FenError, InvalidBoard, Move, Placement, Pockets, Role, Setup,
    Square, Status, Variant, Warning, attacks, with_cpu,
};

/// A moment of a game, without its history: what a FEN holds. It displays as one.
///
/// It is always valid: each side has the kings that its variant asks for, and the side that waits
/// is not in check. It is small and `Copy`, and playing a move returns the next one.
///
/// ```
/// use checkmate_domain::Position;
///
/// let position: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1".parse()?;
/// let mates = position.legal_moves().into_iter().filter(|&m| position.play(m).is_checkmate());
/// assert_eq!(mates.map(|m| position.san(m)).collect::<Vec<_>>(), ["Ra8#"]);
/// # Ok::<(), checkmate_domain::PositionError>(())
/// ```
///
/// Two positions are equal when they are the same for a repetition (article 9.2.3), whatever their
/// move counters say.
pub struct Position<V: Variant = Standard> {
    pub(crate) placement: Placement<V::Pieces>,
    pub(crate) castling_rooks: Bitboard,
    /// One bit for the file of a pawn that has just advanced two squares, whether or not it can be taken.
    pub(crate) double_step_file: u8,
    pub(crate) turn: Color,
    pub(crate) halfmove_clock: u16,
    pub(crate) move_number: u32,
    pub(crate) variant: V,
}

// Each move copies it.
const _: () = assert!(size_of::<Position>() == 80);

impl<V: Variant> Position<V> {
    /// Reads a FEN, X-FEN or Shredder-FEN, and says what it had to assume or drop. `parse` does the
    /// same without the warnings.
    pub fn from_fen(fen: &str) -> Result<(Self, Vec<Warning>), PositionError> {
        Ok(Setup::from_fen(fen)?.into_position()?)
    }

    /// Where the pieces stand.
    #[inline(always)]
    pub fn placement(&self) -> &Placement<V::Pieces> {
        &self.placement
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The same board with `turn` to move, for judging each king on its own.
    #[inline]
    pub(crate) fn with_turn(mut self, turn: Color) -> Self {
        if self.turn != turn {
            (self.turn, self.double_step_file) = (turn, 0);
        }
        self
    }

    /// The squares of the rooks that still have the right to castle.
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The square on which a pawn can legally take en passant.
    #[inline]
    pub fn en_passant(&self) -> Option<Square> {
        let passed = self.passed_square(self.turn).first()?;
        let pawns = self.placement.by_piece(Role::PAWN.of(self.turn));
        let takers = pawns & attacks::pawn(!self.turn, passed);
        takers
            .into_iter()
            .any(|from| self.is_legal(Move::en_passant(from, passed)))
            .then_some(passed)
    }

    /// The square that the opponent of `mover` has just passed over with a double step, if any.
    #[inline(always)]
    pub(crate) fn passed_square(&self, mover: Color) -> Bitboard {
        Bitboard(u64::from(self.double_step_file) << (8 * mover.rank(5)))
    }

    /// The number of plies since the last capture or pawn move.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock.into()
    }

    /// The number of the move to be played, from 1.
    #[inline(always)]
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// The variant's own state.
    #[inline(always)]
    pub fn variant(&self) -> V {
        self.variant
    }

    /// Which of its variant's games it is of, such as Atomic960.
    #[inline(always)]
    pub fn form(&self) -> &'static Form {
        self.variant.form().of::<V>()
    }

    /// The same position with another state, for a change that no move on this board makes.
    #[must_use]
    pub fn with_variant(self, variant: V) -> Self {
        Self { variant, ..self }
    }

    /// The pieces in hand, in a variant with drops.
    #[inline(always)]
    pub fn pockets(&self) -> Option<&Pockets> {
        self.variant.pockets()
    }

    /// The plies that count towards a draw by fifty moves. With drops there is no such draw.
    #[inline(always)]
    pub(crate) fn plies_without_progress(&self) -> u32 {
        if self.pockets().is_some() { 0 } else { self.halfmove_clock() }
    }

    /// How many plies back the same position may have stood. Drops undo captures and pawn moves.
    #[inline(always)]
    pub(crate) fn reversible_plies(&self) -> usize {
        if self.pockets().is_some() { usize::MAX } else { self.halfmove_clock.into() }
    }

    /// The pieces that attack the king of the side to move.
    #[inline]
    pub fn checkers(&self) -> Bitboard {
        self.checkers_with(Portable)
    }

    /// As [`checkers`](Self::checkers), inside a loop that has chosen its [`Cpu`].
    #[inline(always)]
    pub fn checkers_with(&self, cpu: impl Cpu) -> Bitboard {
        self.checkers_of(cpu, self.turn)
    }

    /// The pieces that give check to `side`.
    #[inline(always)]
    pub(crate) fn checkers_of(&self, cpu: impl Cpu, side: Color) -> Bitboard {
        let placement = &self.placement;
        match V::king_rule(side) {
            KingRule::Royal => placement.checkers_with(cpu, side),
            KingRule::Tested
                if let Some(king) = placement.by_piece(Role::KING.of(side)).first() =>
            {
                V::king_attackers(placement, cpu, king, !side, placement.occupied())
            }
            KingRule::Tested | KingRule::Common => Bitboard::EMPTY,
        }
    }

    /// Whether the side to move is in check (article 3.9.1).
    #[inline]
    pub fn is_check(&self) -> bool {
        self.checkers().any()
    }

    /// Whether the side to move is mated (article 5.1.1).
    #[inline]
    pub fn is_checkmate(&self) -> bool {
        with_cpu!(|cpu| self.is_checkmate_with(cpu))
    }

    /// As [`is_checkmate`](Self::is_checkmate), inside a loop that has chosen its [`Cpu`].
    #[inline(always)]
    pub fn is_checkmate_with(&self, cpu: impl Cpu) -> bool {
        self.checkers_with(cpu).any()
            && !self.is_ended_by_variant()
            && !self.has_legal_move_with(cpu)
    }

    /// Whether the side to move has no move and is not in check (article 5.2.1).
    pub fn is_stalemate(&self) -> bool {
        self.status() == Status::Stalemate
    }

    /// Whether the variant has ended the game, whatever moves the pieces have.
    #[inline(always)]
    pub(crate) fn is_ended_by_variant(&self) -> bool {
        V::winner(self).is_some() || V::is_drawn(self)
    }

    /// The win or the draw, if a rule of the variant's own has ended the game.
    #[inline]
    pub fn variant_ending(&self) -> Option<Status> {
        if let Some(winner) = V::winner(self) {
            Some(Status::VariantEnd { winner })
        } else if V::is_drawn(self) {
            Some(Status::Draw(DrawReason::VariantEnd))
        } else {
            let winner = V::stalemate_winner(self, self.turn)?;
            (!self.is_check() && !self.has_legal_move()).then_some(Status::VariantEnd { winner })
        }
    }

    /// How things stand. Repetitions need a history: see [`Game::status`](crate::Game::status).
    pub fn status(&self) -> Status {
        let by_the_board = || {
            self.status_given(self.has_legal_move(), with_cpu!(|cpu| self.checkers_with(cpu).any()))
        };
        self.variant_ending().unwrap_or_else(by_the_board)
    }

    /// The status of a position that its variant has not ended.
    #[inline]
    pub(crate) fn status_given(&self, has_move: bool, is_check: bool) -> Status {
        // Mate outranks the seventy-five-move rule (article 9.6.2).
        match (has_move, is_check) {
            (false, true) => Status::Checkmate { winner: !self.turn },
            (false, false) => Status::Stalemate,
            _ if self.is_insufficient_material() => Status::Draw(DrawReason::InsufficientMaterial),
            _ if self.plies_without_progress() >= 2 * 75 => {
                Status::Draw(DrawReason::SeventyFiveMoves)
            }
            (true, true) => Status::Check,
            (true, false) => Status::Active,
        }
    }
}

/// The variant's starting position.
impl<V: Variant> Default for Position<V> {
    fn default() -> Self {
        V::START.parse().expect("a variant's START is a valid FEN")
    }
}

impl<V: Variant> FromStr for Position<V> {
    type Err = PositionError;

    fn from_str(fen: &str) -> Result<Self, PositionError> {
        Ok(Self::from_fen(fen)?.0)
    }
}

impl<V: Variant> Copy for Position<V> {}

impl<V: Variant> Clone for Position<V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V: Variant> Eq for Position<V> {}

impl<V: Variant> PartialEq for Position<V> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.placement == other.placement
            && (self.turn, self.castling_rooks, self.variant)
                == (other.turn, other.castling_rooks, other.variant)
            && (self.double_step_file == other.double_step_file
                || self.en_passant() == other.en_passant())
    }
}

impl<V: Variant> Hash for Position<V> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.placement, self.turn, self.castling_rooks, self.variant, self.en_passant())
            .hash(state);
    }
}

impl<V: Variant> fmt::Debug for Position<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PositionError {
    /// It is not a FEN.
    Malformed(FenError),
    /// It is a FEN of a board that has no answer.
    Invalid(InvalidBoard),
}

impl From<FenError> for PositionError {
    fn from(error: FenError) -> Self {
        Self::Malformed(error)
    }
}

impl From<InvalidBoard> for PositionError {
    fn from(error: InvalidBoard) -> Self {
        Self::Invalid(error)
    }
}

impl fmt::Display for PositionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(error) => error.fmt(f),
            Self::Invalid(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for PositionError {}
