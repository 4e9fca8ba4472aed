//! `detect`, `solve` and `winnability` on games and tables.

use serde_json::{Value, json};

use crate::common::{assert_holds, run_with_input};
use crate::{GAMES, ILLEGAL, column};

const BEFORE: &str = "6k1/r4ppp/8/8/8/8/5PPP/1R4K1 b - - 0 30";
const AFTER: &str = "6k1/5ppp/8/8/8/8/r4PPP/1R4K1 w - - 1 31";

fn answers(command: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
    run_with_input(&[command, "--json"], input).json_lines()
}

#[test]
fn solve_takes_the_first_position_of_a_game_and_the_others_its_last() {
    let first = "7k/8/6K1/8/8/8/8/R7 w - - 0 1";
    let last = "R6k/8/6K1/8/8/8/8/8 b - - 1 1";
    for (command, fen) in [("solve", first), ("detect", last), ("winnability", last)] {
        for (text, line) in [
            (format!("[FEN \"{first}\"]\n\n1. Ra8# 1-0"), 1),
            (format!("My book\n\n[Event \"a\"]\n[FEN \"{first}\"]\nRa8"), 3),
            (format!("[Variant \"Chess960\"] [FEN \"{first}\"] Ra8 *"), 1),
        ] {
            let expected =
                json!([{"fen": fen, "source": format!("stdin:{line}"), "tags": {"FEN": first}}]);
            assert_holds(&answers(command, text).into(), &expected);
        }
        let epd = answers(command, format!("\n{first} id \"a\";"));
        assert_holds(&epd.into(), &json!([{"source": "stdin:2", "id": "a", "tags": null}]));
    }
}

#[test]
fn a_bad_game_or_another_variant_is_one_problem_among_many_games() {
    let hill = "[Variant \"King of the Hill\"]\n1. e4 *\n";
    let read = answers("detect", format!("{}{ILLEGAL}{hill}1. d4 *", GAMES.repeat(1_000)));
    let last = json!([
        {"checkmate": false, "tags": {"White": "Ben"}},
        {"code": "illegal_move", "game": 3001, "source": "stdin:21004"},
        {"code": "malformed_request", "source": "stdin:21006"},
        {"status": "active", "tags": {}},
    ]);
    assert_holds(&read[2_999..].into(), &last);
}

#[test]
fn a_table_is_read_however_it_was_saved() {
    let lichess = format!("ab1,{BEFORE},a7a2 b1b8,600\n");
    for (text, id, lines) in [
        (format!("PuzzleId,FEN,Moves,Rating\n{lichess}\n{lichess}"), json!("ab1"), [2, 4]),
        (lichess.repeat(2), json!("ab1"), [1, 2]),
        (format!("FEN,Moves\n{AFTER},b1b8 a2a1\n{AFTER},b1b8"), json!(null), [2, 3]),
        (
            format!("\u{feff}sep=;\r\nA title\r\n;\r\nName;fen\r\na,b;{AFTER}\r\n;\r\na,b;{AFTER}"),
            json!("a,b"),
            [5, 7],
        ),
        (
            format!("id\tStart position\n\"a\n\"\"b\"\"c\"\t{AFTER}\n\"a\n\"\"b\"\"c\"\t{AFTER}\n"),
            json!("a\n\"b\"c"),
            [2, 4],
        ),
        (format!("Score, FEN\n1, \"{AFTER}\"\nScore, FEN\n2, {AFTER}\n"), json!(null), [2, 4]),
        (format!("fen\n{AFTER}\n# a remark\n{AFTER}\n"), json!(null), [2, 4]),
        (format!("{AFTER},0.35\n").repeat(2), json!(null), [1, 2]),
    ] {
        let row = |line| json!({"fen": AFTER, "id": id, "source": format!("stdin:{line}")});
        for command in ["detect", "solve"] {
            assert_holds(&answers(command, &text).into(), &lines.map(row).into());
        }
    }
}

#[test]
fn a_bad_row_is_named_and_never_passed_over() {
    let rows =
        format!("a,{BEFORE},a7a2,\nb,,,\nc,nonsense,,\nd,{BEFORE},a7h1,\ne,{AFTER},,atomic\nf\n");
    let read = answers("detect", format!("PuzzleId,FEN,Moves,Variant\n{rows}"));
    assert_eq!(column(&read, "/status"), json!(["active", 400, 400, 422, 400, 400]));
    assert_eq!(column(&read, "/line"), json!([null, 3, 4, 5, 6, 7]));

    let row = format!("a,{AFTER}\n");
    for (text, words) in [
        (format!("id,FEN\n\"{}", row.repeat(3)), "never closed"),
        (format!("id,FEN\n\"{}", row.repeat(9_000)), "at most 256 KiB"),
        (format!("before,after\n{BEFORE},{AFTER}\n"), "several columns"),
        ("id,FEN\n".to_owned(), "no row"),
    ] {
        let read = answers("detect", text);
        assert!(read.len() == 1 && read[0]["detail"].as_str().unwrap().contains(words), "{read:?}");
    }
}

#[cfg(feature = "sql")]
#[test]
fn a_store_counts_the_final_positions_of_an_archive() {
    let folder = tempfile::tempdir().unwrap();
    let store = format!("sqlite://{}/counts.db", folder.path().display());
    assert_eq!(run_with_input(&["detect", "--store", &store], GAMES).code, 0);
    let counts = json!([{
        "win_distribution": {"white": 2, "black": 0, "no_checkmate": 1},
        "conquering_pieces": {"knight": 2},
    }]);
    let stored = run_with_input(&["stats", "--json", "--store", &store], "");
    assert_holds(&stored.json_lines().into(), &counts);
}
