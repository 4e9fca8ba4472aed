//! Small endings through the command, and the folder in which their tables are kept.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::common::{assert_holds, checkmate, finish};

const ROOK: &str = "8/8/8/8/8/2k5/1R6/K7 w";

fn solve(cache: &Path, fen: &str, flags: &[&str]) -> Value {
    let mut command = checkmate();
    command
        .args(["solve", "--json", "--seconds", "300", "--fen", fen])
        .args(flags)
        .env("XDG_CACHE_HOME", cache);
    finish(&mut command, b"").json_lines().remove(0)
}

#[test]
fn an_ending_is_exact_whatever_has_become_of_its_cache() {
    let cache = tempfile::tempdir().unwrap();
    let first = solve(cache.path(), ROOK, &["--max-moves", "100"]);
    assert_holds(&first, &json!({"result": "mate", "mate_in": 16, "keys_complete": true}));
    assert_eq!(first["line"].as_array().unwrap().len(), 31);

    let file = cache.path().join("checkmate/endings/KRvK-w-1.lz4");
    let whole = fs::read(&file).unwrap();
    for damaged in [&whole[..whole.len() / 2], b""] {
        fs::write(&file, damaged).unwrap();
        assert_eq!(solve(cache.path(), ROOK, &["--max-moves", "100"])["mate_in"], 16);
        assert_eq!(fs::read(&file).unwrap(), whole);
    }
    // No folder can be made inside a file.
    assert_eq!(solve(&file, ROOK, &["--max-moves", "100"])["mate_in"], 16);
}

#[test]
fn a_draw_is_no_mate_at_any_length_and_a_short_mate_needs_no_table() {
    let cache = tempfile::tempdir().unwrap();
    assert_eq!(solve(cache.path(), "7k/8/6K1/8/8/8/8/R7 w", &["--max-moves", "3"])["mate_in"], 1);
    assert!(!cache.path().join("checkmate").exists());
    let rook_pawn = solve(cache.path(), "k7/8/8/8/8/8/P7/K7 w", &["--max-moves", "100"]);
    assert_holds(&rook_pawn, &json!({"result": "no_mate", "no_mate_within": 100}));
    let proof = solve(tempfile::tempdir().unwrap().path(), ROOK, &["--max-moves", "20", "--any"]);
    assert_holds(&proof, &json!({"mate_in": 16, "shortest": true}));
    let key = &solve(cache.path(), ROOK, &["--max-moves", "16", "--tree"])["tree"][0];
    assert_eq!(key["replies"].as_array().unwrap().len(), 3, "it shows each defence");
}
