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
//! | count or judge many positions at once | [`batch`] |
//! | read and write games, and find the puzzles in them | [`pgn`], [`puzzles`] |
//! | add a piece or a variant | [`pieces`], [`variants`] |
//! | write an engine | [`HashedPosition`], [`MoveList`], [`attacks`] |
//! | find forced mates, and name a mate | [`solver`], [`patterns`] |
//! | look up an ending, or take a move back | [`endings`], [`retro`] |
//! | run a game with clocks, offers and claims | [`hosted`] |

pub mod attacks;
pub mod batch;
mod board;
mod checks;
pub mod cpu;
pub mod detector;
pub mod endings;
mod game;
pub mod hosted;
mod illegal;
mod move_text;
mod movegen;
mod notation;
pub mod patterns;
pub mod pgn;
mod pgn_syntax;
pub mod pieces;
mod position;
pub mod puzzles;
mod registry;
pub mod retro;
pub mod solver;
mod validation;
pub mod variants;
pub mod words;
mod zobrist;

pub use board::bitboard::{Bitboard, Squares};
pub use board::by_color::ByColor;
pub use board::color::Color;
pub use board::move_list::MoveList;
pub use board::moves::{CastlingSide, Move, MoveKind};
pub use board::placement::Placement;
pub use board::pockets::Pockets;
pub use board::square::Square;
pub use detector::tally;
pub use game::status::{DrawReason, Status};
pub use game::{AnyGame, Game, MAX_PLIES, SearchLine, Snapshot};
pub use illegal::{IllegalMove, IllegalReason};
pub use move_text::{
    Language, MAX_MOVE_BYTES, MoveNumber, MoveText, NoMoveNumber, Reading, Signs, UnknownLanguage,
};
pub use notation::*;
pub use pieces::{Piece, PlacedPiece, Role};
pub use position::{Position, PositionError, Selection};
pub use validation::fault::{Fault, InvalidBoard};
pub use validation::setup::Setup;
pub use validation::warning::Warning;
pub use variants::Variant;
pub use zobrist::HashedPosition;
