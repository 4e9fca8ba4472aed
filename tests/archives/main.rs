//! From an archive of games to its mates and puzzles, by command and by route.

#[path = "../common/mod.rs"]
mod common;

mod crosstables;
mod duplicates;
mod explorer;
mod filters;
mod finding;
mod openings;
mod puzzles;
mod recipes;
mod routes;
mod sources;
mod worksheet;

use serde_json::Value;

/// Three games: a smothered mate, Légal's mate, and a missed scholar's mate.
const GAMES: &str = include_str!("../../examples/games.pgn");
const ILLEGAL: &str = "\n[White \"Cheat\"]\n\n1. Ke2 *\n\n";

/// A game with these tags, which are written as `White=Ada|Result=1-0`.
fn game(tags: &str, moves: &str) -> String {
    let pairs = Vec::from_iter(tags.split('|').filter_map(|tag| tag.split_once('=')));
    let result = pairs.iter().find(|(name, _)| *name == "Result").map_or("*", |(_, value)| value);
    let tags =
        String::from_iter(pairs.iter().map(|(name, value)| format!("[{name} \"{value}\"]\n")));
    format!("{tags}\n{moves} {result}\n\n")
}

/// What stands at `pointer` in each of `answers`, or null.
fn column(answers: &[Value], pointer: &str) -> Value {
    answers.iter().map(|answer| answer.pointer(pointer).cloned().unwrap_or_default()).collect()
}
