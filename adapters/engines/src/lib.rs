//! checkmate's players: the built-in engine and UCI programs.

mod built_in;
mod uci;

pub use built_in::BuiltIn;
pub use uci::{Uci, UciSettings};
