//! The checkmate detector: judges a board that may have no history and no side to move.
//!
//! ```
//! use checkmate_domain::detector::Board;
//! use checkmate_domain::{Color, Setup};
//!
//! let board = Board::judge(Setup::from_fen("3R3k/6rp/8/8/8/8/1B6/K7")?)?;
//! assert_eq!(board.status().winner(), Some(Color::White));
//! assert_eq!(
//!     board.explain().defences[0].to_string(),
//!     "The rook on g7 cannot block on g8: it is pinned by the bishop on b2."
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod explanation;
mod sentences;
pub mod tally;

pub use board::Board;
pub use explanation::{
    Closure, Defence, DefenceKind, Escape, Explanation, Flight, Obstacle, StuckPiece,
};
