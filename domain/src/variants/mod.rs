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

mod chess960;
mod king_of_the_hill;
mod name;
mod standard;

use std::fmt::Debug;
use std::hash::Hash;

pub use chess960::Chess960;
pub use king_of_the_hill::KingOfTheHill;
pub(crate) use name::is_same_name;
pub use name::{UnknownVariant, goes_by};
pub use standard::Standard;

use crate::pieces::PieceSet;
pub use crate::registry::{Rules, Variants};
use crate::{Color, Move, Position, Role};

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

    /// The side that has won by a rule of the variant's own. The position then has no legal moves.
    #[inline(always)]
    fn winner(_position: &Position<Self>) -> Option<Color> {
        None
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

    /// The state as a FEN field, which is written before the move counters.
    fn fen_field(self) -> Option<String> {
        None
    }

    /// Reads what [`fen_field`](Self::fen_field) writes, found before or after the move counters.
    fn from_fen_field(_field: &str) -> Option<Self> {
        None
    }
}
