//! From an archive of games to its mates and puzzles, by command and by route.

#[path = "../common/mod.rs"]
mod common;

mod finding;
mod puzzles;
mod recipes;
mod routes;
mod sources;

use serde_json::Value;

/// Three games: a smothered mate, Légal's mate, and a missed scholar's mate.
const GAMES: &str = include_str!("../../examples/games.pgn");
const ILLEGAL: &str = "\n[White \"Cheat\"]\n\n1. Ke2 *\n\n";

/// What stands at `pointer` in each of `answers`, or null.
fn column(answers: &[Value], pointer: &str) -> Value {
    answers.iter().map(|answer| answer.pointer(pointer).cloned().unwrap_or_default()).collect()
}
