//! The parts of one PGN game: its tags, its movetext, and playing that in a variant that is known.
//!
//! Each variant in the registry brings its own copy of `replay`, and `pgn` chooses among them.

pub(crate) mod entries;
pub(crate) mod error;
pub(crate) mod lexer;
pub(crate) mod positions;
pub(crate) mod remarks;
pub(crate) mod replay;
pub(crate) mod result;
mod scan;
pub(crate) mod score;
pub(crate) mod tags;
pub(crate) mod text;
mod word;

use result::GameResult;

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
