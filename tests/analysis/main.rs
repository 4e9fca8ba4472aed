//! The mate solver and winnability, as a user of the command line and the API meets them.

#[path = "../common/mod.rs"]
mod common;

mod endings;
mod judge;
mod problems;
mod reachability;
mod solve_command;
mod solver_route;
mod winnability;

use checkmate_domain::Position;
use serde_json::Value;

const ZUGZWANG: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";
const LOCKED: &str = "8/8/3k4/1p2p1p1/pP1pP1P1/P2P4/1K6/8 w - -";
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

/// One field of each item of a list.
fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap()).collect()
}

/// The side that has mated after `line`, whose SAN and UCI must agree.
fn winner_after(fen: &str, line: &Value) -> Option<&'static str> {
    let mut position: Position = fen.parse().unwrap();
    for (uci, san) in each(line, "uci").into_iter().zip(each(line, "san")) {
        let played = position.read_move(uci).unwrap();
        assert_eq!(position.san(played), san);
        position = position.play(played);
    }
    position.status().winner().map(|side| side.name())
}
