//! The referee as a user meets it: `POST /positions`, and the position, perft and pgn commands.

#[path = "../common/mod.rs"]
mod common;

mod pgn;
mod positions;
