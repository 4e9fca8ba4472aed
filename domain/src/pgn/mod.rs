//! Games as PGN: read as they are really exported, and written in export format.
//!
//! A [`Reader`] replays the games of a text, variations too. A bad game is an error that names its
//! line and move, and the next game is still read.
//!
//! ```
//! use checkmate_domain::pgn::Reader;
//! use checkmate_domain::variants::Variants;
//!
//! let text = b"[White \"Fool\"]\n1. f3 e5 2. g4 (2. e4) Qh4# 0-1\n\n[White \"Cheat\"]\n1. Ke2 *";
//! let variants = Variants::built_in();
//! let mut games = Reader::new(text, &variants);
//!
//! let first = games.next().unwrap()?;
//! assert_eq!((first.tag("White"), first.game().status().name()), (Some("Fool"), "checkmate"));
//! assert_eq!(games.next().unwrap().unwrap_err().line(), 5);
//! # Ok::<(), checkmate_domain::pgn::PgnError>(())
//! ```
//!
//! For a file of any size, a [`Splitter`] cuts the stream into batches of whole games, which may
//! then be read on any thread. [`Export`] writes a game.

mod error;
mod lexer;
mod reader;
mod record;
mod replay;
mod result;
mod score;
mod splitter;
mod tags;
mod text;
mod variant_tag;
mod warning;
mod writer;

pub use error::{Cause, PgnError};
pub use reader::Reader;
pub use record::{RecordedGame, Token};
pub(crate) use replay::{Replay, replay};
pub use result::GameResult;
pub use splitter::{Batch, Splitter};
pub use tags::Tag;
pub use warning::ScoreWarning;
pub use writer::Export;

/// The most bytes in one game. The longest game that the Laws allow takes 125 KB.
pub const MAX_GAME_BYTES: usize = 8 << 20;

/// The most bytes in one comment.
pub const MAX_COMMENT_BYTES: usize = 64 << 10;

/// The most bytes in one tag, name and value together. The standard allows 255 for each.
pub const MAX_TAG_BYTES: usize = 4 << 10;

/// The most tags in one game.
pub const MAX_TAGS: usize = 256;

/// How deep variations may nest.
pub const MAX_VARIATION_DEPTH: usize = 1_000;
