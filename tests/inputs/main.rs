//! Files and pasted text as people really have them.

#[path = "../common/mod.rs"]
mod common;

mod cases;
mod composers;
mod everywhere;
mod fields;
mod languages;
mod packed;
mod pgn;
mod positions;
mod puzzles;
mod tags;
mod twins;
mod wrong_kind;

use serde_json::Value;

/// The lines that `checkmate ARGS --json` prints for `input`.
fn answers(args: &[&str], input: impl AsRef<[u8]>) -> Vec<Value> {
    common::run_with_input(&[args, &["--json"]].concat(), input).json_lines()
}

#[track_caller]
fn answer(args: &[&str], input: impl AsRef<[u8]>) -> Value {
    let mut all = answers(args, &input);
    assert_eq!(
        all.len(),
        1,
        "{:.200}: {:.500}",
        String::from_utf8_lossy(input.as_ref()),
        format!("{all:?}")
    );
    all.remove(0)
}

#[track_caller]
fn assert_refused(problem: &Value, words: &str) {
    assert!(problem["detail"].as_str().is_some_and(|it| it.contains(words)), "{words}: {problem}");
}
