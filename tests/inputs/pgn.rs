//! Encodings, results and tags.

use serde_json::{Value, json};

use crate::common::{run, run_with_input};
use crate::{answer, answers, assert_refused};

fn warnings(game: &Value) -> Vec<&str> {
    let all = game["warnings"].as_array().unwrap_or_else(|| panic!("{game}"));
    all.iter().map(|warning| warning["code"].as_str().unwrap()).collect()
}

#[test]
fn a_named_encoding_is_used_by_every_command_unless_a_mark_says_otherwise() {
    for (label, name) in [("koi8-r", "Таль"), ("iso-8859-2", "Żółć"), ("shift_jis", "表")]
    {
        let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap();
        let game = format!("[White \"{name}\"]\n1. e4 *");
        for input in [encoding.encode(&game).0.into_owned(), format!("\u{feff}{game}").into()] {
            assert_eq!(answer(&["pgn", "--encoding", label], input)["tags"]["White"], name);
        }
        let puzzle = format!("6k1/5ppp/8/8/8/8/8/R5K1 w - - id \"{name}\";");
        assert_eq!(answer(&["solve", "--encoding", label], encoding.encode(&puzzle).0)["id"], name);
    }
    let unmarked: Vec<u8> = "7k/8/8/8/8/8/8/K7".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(answer(&["detect", "--encoding", "utf-16le"], unmarked)["status"], "active");
    assert_eq!(run(&["pgn", "--encoding", "klingon"]).code, 2);
}

#[test]
fn every_result_of_article_10_2_is_read() {
    for (written, result) in [
        ("1/2-0", "1/2-0"),
        ("0-1/2", "0-1/2"),
        ("½–0", "1/2-0"),
        ("0 - 0.5", "0-1/2"),
        ("0-0", "0-0"),
        ("0:0", "0-0"),
        ("0–0", "0-0"),
        ("+/-", "+/-"),
        ("-:+", "-/+"),
        ("-/-", "-/-"),
    ] {
        let game = answer(&["pgn"], format!("[Result \"{written}\"]\n1. d4 d5 {written}\n"));
        assert_eq!(json!([game["result"], game["ply"], game["warnings"]]), json!([result, 2, []]));
    }
    let told = run_with_input(&["pgn"], "[Result \"1/2-0\"]\n1. d4 0-1/2").stdout;
    assert!(told.contains("says 1/2-0, but the moves end with 0-1/2"), "{told}");
    assert_eq!(answer(&["pgn"], "1. d4 d5 1-1/2")["code"], "illegal_move");
    assert_eq!(answer(&["position", "1. d4 d5 0-1/2"], "")["turn"], "white");
}

#[test]
fn a_forfeit_is_chosen_as_a_win_or_as_itself_and_never_as_unfinished() {
    let results = ["1-0", "+/-", "-/+", "-/-", "0-0", "*"];
    let games = results.map(|result| format!("[Result \"{result}\"]\n\n{result}\n\n")).concat();
    for (wanted, expected) in [
        ("white", &["1-0", "+/-"][..]),
        ("+/-", &["+/-"]),
        ("-/+", &["-/+"]),
        ("0-0", &["0-0"]),
        ("*", &["*"]),
    ] {
        let chosen = answers(&["pgn", "--result", wanted], &games);
        assert_eq!(Vec::from_iter(chosen.iter().map(|game| &game["result"])), expected);
    }
}

#[test]
fn a_list_of_moves_takes_numbers_and_signs_as_a_game_does() {
    let fen = |moves| answer(&["position", moves], "")["fen"].clone();
    assert_eq!(fen("1. 5254 5755 2. Nf3=∞ Nf6??±→"), fen("e4 e5 Nf3 Nf6"));
}

#[test]
fn a_null_move_is_never_passed_over() {
    for null in ["<>", "<>!", "--!"] {
        assert_eq!(answer(&["pgn"], format!("1. e4 {null} e5 *"))["reason"], "null_move");
    }
    assert_eq!(answer(&["position", "e4", "<>"], "")["reason"], "null_move");
}

#[test]
fn a_tag_for_ordinary_chess_is_read_with_chess960_s_rights_too() {
    let game = |tag: &str, fen: &str, moves: &str| {
        answer(&["pgn"], format!("[Variant \"{tag}\"]\n[FEN \"{fen}\"]\n{moves} *"))
    };
    let shuffled = "nbbqrnkr/pppppppp/8/8/8/8/PPPPPPPP/NBBQRNKR w KQkq - 0 1";
    for tag in ["Standard", "From Position", "normal", "wild/2", "wild/8a", "Odds Chess", "blitz"] {
        assert_eq!(game(tag, "4k3/8/8/8/8/8/8/4K2R w K", "O-O")["variant"], "standard", "{tag}");
        assert_eq!(game(tag, "4k3/8/8/8/8/8/8/6KR w H", "O-O")["variant"], "chess960", "{tag}");
        assert_eq!(game(tag, shuffled, "Ng3 e6 O-O")["variant"], "chess960", "{tag}");
    }
    assert_eq!(game("wild/fr", shuffled, "e4")["variant"], "chess960");
    assert_eq!(game("wild/1", "4k3/8/8/8/8/8/8/3K3R w H", "O-O")["reason"], "castling_right_lost");
    assert_refused(&answer(&["pgn"], "[Variant \"wild/2\"]\n1. e4 *"), "FEN tag");
    assert_refused(&game("Alice", shuffled, "e4"), "no variant");
}

#[test]
fn a_puzzle_needs_no_result_but_keeps_its_other_warnings() {
    let puzzle = |rights: &str, result: &str| {
        let fen = format!("6k1/5ppp/8/8/8/8/8/R5K1 w {rights}");
        answer(&["pgn"], format!("[FEN \"{fen}\"]\n[Result \"{result}\"]\n1. Ra8# {result}"))
    };
    assert_eq!(warnings(&puzzle("-", "*")), [""; 0]);
    assert_eq!(warnings(&puzzle("K", "*")), ["castling_right_dropped"]);
    assert_eq!(warnings(&puzzle("-", "0-1")), ["result_contradicts_board"]);
}

#[test]
fn a_nul_may_stand_before_each_line_end() {
    let game = answer(&["pgn"], "[White \"A\"]\0\n[Black \"B\"]\0\n\0\n1. e4 e5\0\n*\0\n");
    assert_eq!(json!([game["tags"]["Black"], game["ply"]]), json!(["B", 2]));
}
