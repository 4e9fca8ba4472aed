//! Variants. Each says only how it differs from standard chess.
//!
//! ```
//! use checkmate_domain::pieces::Orthodox;
//! use checkmate_domain::{Position, Role, Variant};
//!
//! /// Pawns promote to knights alone.
//! #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
//! struct Cavalry;
//!
//! impl Variant for Cavalry {
//!     type Pieces = Orthodox;
//!     const NAME: &'static str = "cavalry";
//!     const PROMOTIONS: &'static [Role] = &[Role::KNIGHT];
//! }
//!
//! let position: Position<Cavalry> = "8/P7/8/8/8/8/8/k6K w".parse()?;
//! assert_eq!(position.count_moves(), 3 + 1);
//! # Ok::<(), checkmate_domain::PositionError>(())
//! ```

mod antichess;
mod atomic;
mod chess960;
mod crazyhouse;
mod form;
mod horde;
mod horde_material;
mod king_of_the_hill;
mod king_rule;
mod locked;
mod name;
mod racing_kings;
mod standard;
mod three_check;

use std::any::TypeId;
use std::fmt::Debug;
use std::hash::Hash;

pub use antichess::Antichess;
pub use atomic::Atomic;
pub use chess960::Chess960;
pub(crate) use chess960::shuffle;
pub use crazyhouse::Crazyhouse;
pub use form::{Form, FormId};
pub use horde::Horde;
pub use king_of_the_hill::KingOfTheHill;
pub use king_rule::KingRule;
pub(crate) use name::is_same_name;
pub use name::{UnknownVariant, goes_by};
pub use racing_kings::RacingKings;
pub use standard::Standard;
pub use three_check::ThreeCheck;

use crate::cpu::Cpu;
use crate::pieces::PieceSet;
pub use crate::registry::{Rules, Variants};
use crate::{
    Bitboard, Color, IllegalReason, Move, Placement, Pockets, Position, Role, Square, Warning,
};

/// A set of rules on the 8x8 board. The defaults are those of standard chess.
///
/// A value of the type is the variant's own state within a position, so most variants are unit
/// structs. The state counts when positions are compared for a repetition.
pub trait Variant: Copy + Default + Eq + Hash + Debug + Send + Sync + 'static {
    /// The pieces besides king and pawn, such as [`Orthodox`](crate::pieces::Orthodox).
    type Pieces: PieceSet;

    /// Its name in snake case.
    const NAME: &'static str;

    /// Its name in a PGN `Variant` tag.
    const TITLE: &'static str = Self::NAME;

    /// Other names that it goes by.
    const ALIASES: &'static [&'static str] = &[];

    /// The starting position, as a valid FEN.
    const START: &'static str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

    /// What a pawn may become. A promotion that names no piece is to the first.
    const PROMOTIONS: &'static [Role] = &[Role::QUEEN, Role::ROOK, Role::BISHOP, Role::KNIGHT];

    /// Whether king and rooks may castle from any files, written in UCI as king takes rook.
    const CHESS960_CASTLING: bool = false;

    /// Whether mate is the only way to win, and check is what it is in standard chess. The
    /// [`solver`](crate::solver) refuses a variant that says no, and one with pockets or a king that
    /// is not [royal](KingRule::Royal).
    const WON_BY_MATE_ALONE: bool = true;

    /// Whether a side that has a legal capture may play nothing else.
    const MUST_CAPTURE: bool = false;

    /// Whether a pawn on its first rank may advance two squares too. It cannot be taken en passant.
    const DOUBLE_STEP_FROM_FIRST_RANK: bool = false;

    /// Whether a side that has no move, and is not in check, wins.
    const STALEMATED_SIDE_WINS: bool = false;

    /// Whether one copy of the move generator serves both colours and every caller. The variant
    /// then compiles in a fraction of the time, and runs somewhat slower. It changes no rule.
    const COMPACT: bool = false;

    /// The other games that it plays. Its state then keeps a [`FormId`].
    const FORMS: &'static [Form] = &[];

    /// The form that the state keeps.
    #[inline(always)]
    fn form(&self) -> FormId {
        FormId::default()
    }

    /// The same state in another form.
    #[must_use]
    fn with_form(self, _form: FormId) -> Self {
        self
    }

    /// What `side`'s king is to it.
    #[inline(always)]
    fn king_rule(_side: Color) -> KingRule {
        KingRule::Royal
    }

    /// The pieces of `side` that would check a [`Tested`](KingRule::Tested) king on `king`, if just
    /// the squares in `occupied` stopped a slider. They must be among its ordinary attackers.
    #[inline(always)]
    fn king_attackers(
        placement: &Placement<Self::Pieces>,
        cpu: impl Cpu,
        king: Square,
        side: Color,
        occupied: Bitboard,
    ) -> Bitboard {
        placement.attackers_with(cpu, king, side, occupied)
    }

    /// The squares that a move empties once it is made. `placement` has the piece on its target.
    ///
    /// Such a move must be [doubtful](Self::doubtful_moves), and its mover's king must not be
    /// [`Royal`](KingRule::Royal), if it can open a line to that king.
    #[inline(always)]
    fn removed_by(_placement: &Placement<Self::Pieces>, _played: Move) -> Bitboard {
        Bitboard::EMPTY
    }

    /// The moves that are put to [`forbids`](Self::forbids): those that start on one of the first
    /// squares, and those that end on one of the second. [`Bitboard::ALL`] is always right, and
    /// fewer squares are quicker.
    #[inline(always)]
    fn doubtful_moves(_position: &Position<Self>, _cpu: impl Cpu) -> (Bitboard, Bitboard) {
        (Bitboard::EMPTY, Bitboard::EMPTY)
    }

    /// Why a [doubtful](Self::doubtful_moves) move that the pieces can make is illegal, with a
    /// sentence for the player. It may play the move, but not ask for this position's legal moves.
    #[inline(always)]
    fn forbids(
        _position: &Position<Self>,
        _cpu: impl Cpu,
        _m: Move,
    ) -> Option<(IllegalReason, &'static str)> {
        None
    }

    /// The side that has won by a rule of the variant's own. The position then has no legal moves.
    #[inline(always)]
    fn winner(_position: &Position<Self>) -> Option<Color> {
        None
    }

    /// The side that wins if `stalemated` has no move, and is not in check.
    #[inline(always)]
    fn stalemate_winner(_position: &Position<Self>, stalemated: Color) -> Option<Color> {
        Self::STALEMATED_SIDE_WINS.then_some(stalemated)
    }

    /// Whether a rule of the variant's own has drawn the game. The position then has no legal moves.
    #[inline(always)]
    fn is_drawn(_position: &Position<Self>) -> bool {
        false
    }

    /// Whether `side` has the material to win, with the opponent's help.
    #[inline]
    fn has_winning_material(position: &Position<Self>, side: Color) -> bool {
        position.has_mating_material(side)
    }

    /// The state after a move. `position` is the one that the move led to, with the old state.
    #[inline(always)]
    fn after_move(position: &Position<Self>, _played: Move) -> Self {
        position.variant()
    }

    /// The pieces in hand, if the state has any. With them come drops and their notation, and no
    /// draw by fifty or seventy-five moves. [`after_move`](Self::after_move) keeps them up.
    #[inline(always)]
    fn pockets(&self) -> Option<&Pockets> {
        None
    }

    /// The same pockets, for a FEN to fill.
    fn pockets_mut(&mut self) -> Option<&mut Pockets> {
        None
    }

    /// How many more checks White and Black must give to win, if the state counts them.
    #[inline(always)]
    fn checks_left(&self) -> Option<[u8; 2]> {
        None
    }

    /// The state as a FEN field, which is written before the move counters.
    fn fen_field(self) -> Option<String> {
        None
    }

    /// Reads what [`fen_field`](Self::fen_field) writes, found before or after the move counters.
    fn from_fen_field(_field: &str) -> Option<Self> {
        None
    }

    /// What keeps a setup from being a position of this variant, in a sentence. Its kings are
    /// already known to agree with the [`king_rule`](Self::king_rule).
    fn fault(_position: &Position<Self>) -> Option<&'static str> {
        None
    }

    /// Whether something that is odd on a standard board is usual here, and so goes unreported.
    fn expects(_warning: Warning) -> bool {
        false
    }
}

/// Whether `V` has the pieces and the moves of standard chess, castling aside, and no other rule.
#[inline(always)]
pub(crate) fn is_orthodox<V: Variant>() -> bool {
    [TypeId::of::<Standard>(), TypeId::of::<Chess960>()].contains(&TypeId::of::<V>())
}
