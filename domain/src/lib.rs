//! The rules of chess: fast, exact, and open to new pieces and variants.
//!
//! Articles are those of the FIDE Laws of Chess of 2023. The crate has no I/O, clock or global
//! state, and every type may be shared between threads.
//!
//! ```
//! use checkmate_domain::{Color, Game, Status};
//!
//! let mut game: Game = Game::default();
//! for text in ["f3", "e7e5", "g4", "Qh4"] {
//!     game.play_text(text)?;
//! }
//! assert_eq!(game.status(), Status::Checkmate { winner: Color::Black });
//! # Ok::<(), checkmate_domain::IllegalMove>(())
//! ```
//!
//! | to | start at |
//! |---|---|
//! | list, play and count moves | [`Position`] |
//! | keep a history, with repetitions, undo and redo | [`Game`] |
//! | judge a bare list of pieces, and explain the verdict | [`detector`] |
//! | read and write games | [`pgn`] |
//! | add a piece or a variant | [`pieces`], [`variants`] |
//! | find forced mates, and name a mate | [`solver`], [`patterns`] |
//! | run a game with clocks, offers and claims | [`hosted`] |

mod bitboard;
mod color;
pub mod cpu;
pub mod detector;
mod fault;
mod game;
mod geometry;
pub mod hosted;
mod movegen;
mod moves;
mod notation;
pub mod patterns;
mod perft;
pub mod pgn;
pub mod pieces;
mod placement;
mod position;
mod setup;
pub mod solver;
mod square;
mod status;
pub mod tally;
pub mod variants;
mod warning;

pub use bitboard::{Bitboard, Squares};
pub use color::Color;
pub use fault::{Fault, InvalidBoard};
pub use game::{AnyGame, Game, Lookahead, MAX_PLIES};
pub use moves::{CastlingSide, Move, MoveKind};
pub use notation::*;
pub use pieces::{Piece, PlacedPiece, Role};
pub use placement::Placement;
pub use position::{Position, PositionError};
pub use setup::Setup;
pub use square::Square;
pub use status::{DrawReason, Status};
pub use variants::Variant;
pub use warning::Warning;
