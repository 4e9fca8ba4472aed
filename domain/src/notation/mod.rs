//! Positions and moves as text: tolerant in, strict out.

mod copied_fen;
mod epd;
mod epd_operations;
mod fen_reader;
mod fen_writer;
mod illegal_move;
mod language;
mod move_reader;
mod move_text;
mod obstacle;
mod placement_reader;
mod plain_san;
mod refusal;
mod san_writer;

pub use copied_fen::bare_fen;
pub use epd::Epd;
pub use fen_reader::{FenError, MAX_FEN_BYTES};
pub use illegal_move::{IllegalMove, IllegalReason};
pub use language::{Language, UnknownLanguage};
pub use move_text::MAX_MOVE_BYTES;
pub(crate) use move_text::looks_like_move;

/// Runs the code in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../docs/extending.md")]
mod manual {}
