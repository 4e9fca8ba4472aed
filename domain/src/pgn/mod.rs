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
//! then be read on any thread. [`Export`] writes a game, and a [`Tree`] holds one with its
//! variations and comments, to edit and write. A [`Scoresheet`] is a game as it was written, legal or not.

mod corrected;
mod electronic_board;
mod glance;
mod mate;
mod other_tags;
mod reader;
mod record;
mod scoresheet;
mod splitter;
mod tree;
mod variant_tag;
mod warning;
mod writer;

pub use corrected::{Corrected, Correction};
pub use glance::Glance;
pub use mate::Mate;
pub use other_tags::{TagContext, TagReader, TaggedStart};
pub use reader::Reader;
pub use record::{RecordedGame, Token};
pub use scoresheet::Scoresheet;
pub use splitter::{Batch, Splitter};
pub use tree::{Node, NodeId, Tree};
pub use warning::{Excerpt, ScoreWarning};
pub use writer::Export;

pub use crate::pgn_syntax::entries::Entry;
pub use crate::pgn_syntax::error::{Cause, PgnError};
pub use crate::pgn_syntax::result::GameResult;
pub use crate::pgn_syntax::score::Score;
pub use crate::pgn_syntax::tags::Tag;
pub use crate::pgn_syntax::{
    MAX_COMMENT_BYTES, MAX_GAME_BYTES, MAX_TAG_BYTES, MAX_TAGS, MAX_VARIATION_DEPTH,
};
