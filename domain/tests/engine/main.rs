//! What an engine asks of the library, in every variant, against shakmaty and published keys.

mod games;
mod moves;
mod setup;
mod tactics;
mod zobrist;
