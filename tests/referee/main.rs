//! The referee as a user meets it: `POST /positions`, and the position, perft, pgn and claim commands.

#[path = "../common/mod.rs"]
mod common;

mod claims;
mod mending;
mod pgn;
mod positions;
