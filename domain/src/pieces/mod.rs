//! The pieces. Each is a type that says how it moves and takes, and the rules ask nothing else.
//!
//! A new piece is a few lines in your own crate:
//!
//! ```
//! use checkmate_domain::pieces::{Knight, Movement, PieceType, Rook};
//!
//! struct Chancellor;
//!
//! impl PieceType for Chancellor {
//!     const NAME: &'static str = "chancellor";
//!     const LETTER: char = 'c';
//!     const MOVEMENT: Movement = Rook::MOVEMENT.and(Knight::MOVEMENT);
//! }
//! ```
//!
//! A [`Variant`](crate::Variant) then lists it in its [`PieceSet`].

mod bishop;
mod king;
mod knight;
mod movement;
mod pawn;
mod queen;
mod role;
mod rook;
mod set;

pub use bishop::Bishop;
pub use king::King;
pub use knight::Knight;
pub use movement::Movement;
pub use pawn::Pawn;
pub use queen::Queen;
pub use role::{Piece, PlacedPiece, Role};
pub use rook::Rook;
pub(crate) use set::Storage;
pub use set::{Orthodox, PieceKind, PieceSet};

/// A kind of piece.
pub trait PieceType: 'static {
    /// Its name in lower case, as messages use it.
    const NAME: &'static str;
    /// Its letter in FEN, SAN and UCI. No other piece of the same set may have it.
    const LETTER: char;
    /// The squares that it attacks. Every piece but the pawn also moves to just those.
    const MOVEMENT: Movement;
    /// The value that stands for it in moves and on the board.
    const ROLE: Role = Role::from_letter(Self::LETTER).expect("a piece's letter is one of a to z");
}
