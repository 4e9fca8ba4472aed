//! Positions and moves as text: tolerant in, strict out.

mod epd;
mod fen_reader;
mod fen_writer;
mod move_reader;
mod san_writer;

pub use epd::Epd;
pub use fen_reader::{FenError, MAX_FEN_BYTES};
pub use move_reader::IllegalMove;
