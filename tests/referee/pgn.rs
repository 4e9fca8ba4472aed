use std::fs;

use serde_json::json;

use crate::common::{run, run_with_input};

const FOOLS_MATE: &str = "[White \"Réti\"]\n[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";
const ILLEGAL: &str = "[White \"B\"]\n[Result \"*\"]\n\n1. e4 e5 2. Ke3 *\n\n";

#[test]
fn a_game_is_reported_in_any_encoding() {
    let expected = json!({
        "source": "stdin:1", "tags": {"White": "Réti", "Result": "0-1"}, "variant": "standard",
        "fen": "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3",
        "status": "checkmate", "winner": "black", "reason": null, "result": "0-1", "ply": 4,
        "warnings": [], "patterns": ["pure"],
        "attackers": [{"type": "queen", "position": {"row": 4, "column": "h"}, "color": "black"}],
    });
    let windows = format!("\u{feff}{}", FOOLS_MATE.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = FOOLS_MATE.chars().map(|c| c as u8).collect();
    for input in [Vec::from(FOOLS_MATE), windows.into(), utf16, latin1] {
        let finished = run_with_input(&["pgn", "--json"], input);
        assert_eq!((finished.code, finished.json_lines()), (0, vec![expected.clone()]));
    }
}

#[test]
fn a_large_collection_keeps_its_order_its_game_numbers_and_its_lines() {
    let is_bad = |game: usize| game % 5_000 == 4_999;
    let games = (0..20_000).map(|game| if is_bad(game) { ILLEGAL } else { FOOLS_MATE });
    let finished = run_with_input(&["pgn", "--json", "-"], games.collect::<String>());
    let lines = finished.json_lines();
    assert_eq!((finished.code, lines.len()), (1, 20_000));
    for (game, line) in lines.iter().enumerate() {
        if is_bad(game) {
            let named = json!([line["code"], line["game"], line["line"], line["move"]]);
            assert_eq!(named, json!(["illegal_move", game + 1, 5 * game + 4, "Ke3"]));
        } else {
            assert_eq!(line["source"], format!("stdin:{}", 5 * game + 1));
        }
    }
    assert!(
        finished.stderr.contains("19996 clean, 0 with warnings, 4 invalid"),
        "{}",
        finished.stderr
    );
}

#[test]
fn a_contradicted_result_is_a_warning_and_quiet_shows_only_that() {
    let dead = "[FEN \"8/8/k7/p1p1p1p1/P1P1P1P1/8/8/K7 w\"]\n[White \"\x1b[2J\"]\n1. Kb1 1-0";
    let finished = run_with_input(&["pgn", "--quiet"], format!("A title\n{FOOLS_MATE}{dead}"));
    let expected = "stdin:7: \\u{1b}[2J - ?  1-0  1 ply, draw by dead position\n\
        warning: The result is given as 1-0, but the final position makes it 1/2-1/2 (dead position).\n";
    assert_eq!((finished.code, &*finished.stdout), (0, expected));
    assert!(finished.stderr.starts_with("stdin:1: warning: This text belongs to no game"));
}

#[test]
fn each_file_of_a_folder_numbers_its_own_games_and_none_stops_the_run() {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in [
        ("a.pgn", FOOLS_MATE.as_bytes()),
        ("b.pgn", b"\x89PNG\x00\x01"),
        ("c.pgn", b""),
        ("d.PGN", ILLEGAL.as_bytes()),
        ("notes.txt", ILLEGAL.as_bytes()),
    ] {
        fs::write(folder.path().join(name), contents).unwrap();
    }
    let finished = run(&["pgn", "--json", folder.path().to_str().unwrap(), "no-such-file.pgn"]);
    let lines = finished.json_lines();
    let details: Vec<_> =
        lines.iter().map(|line| line["detail"].as_str().unwrap_or("a game")).collect();
    let starts =
        ["a game", "This is binary", "It holds no game", "Game 1, line 4: 2. Ke3", "It cannot be"];
    assert_eq!((finished.code, details.len()), (1, starts.len()), "{details:?}");
    assert!(
        details.iter().zip(starts).all(|(detail, start)| detail.starts_with(start)),
        "{details:?}"
    );
}
