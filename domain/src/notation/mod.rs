//! Positions and moves as text: tolerant in, strict out.

mod copied_fen;
mod epd;
mod epd_operations;
mod fen_reader;
mod fen_writer;
mod move_reader;
mod placement_reader;
mod plain_san;
mod pocket_fen;
mod san_writer;

pub use copied_fen::{bare_fen, copied_fen};
pub use epd::Epd;
pub use fen_reader::{FenError, MAX_FEN_BYTES};

/// Runs the code in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../docs/extending.md")]
mod manual {}
