//! Piece letters in other languages.

use serde_json::json;

use crate::common::{Server, run, run_with_input};
use crate::{answer, assert_refused};

/// A pawn or a piece can take on c5, and on d5.
const TWO_TAKERS: &str = "7k/8/8/2rr4/2PP4/4N3/5Q2/7K w - - 0 1";

#[test]
fn a_foreign_piece_is_never_played_as_a_pawn() {
    let server = Server::start(&[]);
    for (fen, text, language) in [
        (TWO_TAKERS, "Dxc5", "de"),
        (TWO_TAKERS, "Cxd5", "fr"),
        (TWO_TAKERS, "CXD5", "fr"),
        (TWO_TAKERS, "Sxd5", "de"),
        ("7k/8/8/8/3p4/2P2N2/8/7K w", "C3xd4", "fr"),
    ] {
        let request = json!({"fen": fen, "moves": [text]}).to_string();
        for problem in [
            server.post("/positions", request).problem(422, "illegal_move"),
            answer(&["position", "--fen", fen, text], ""),
            answer(&["pgn"], format!("[FEN \"{fen}\"]\n1. {text} *")),
            answer(&["detect"], format!("{fen} moves {text}")),
        ] {
            assert_refused(&problem, &format!("--language {language}"));
        }
    }
    assert_refused(
        &answer(&["position", "--fen", "7k/P7/8/8/8/8/8/7K w", "a8=D"], ""),
        "--language",
    );
    assert_refused(&answer(&["pgn"], "1. Sf3 Sf6"), "--language de");
    assert_eq!(answer(&["position", "D2d4", "C7C5", "DXC5"], "")["moves"][2]["san"], "dxc5");
}

#[test]
fn each_language_reads_every_piece_in_every_command() {
    let fen = "4k3/P7/8/8/8/8/8/RNBQK3 w - - 0 1";
    let end = "N7/8/5k2/8/8/R1N1B3/3Q4/5K2 b - - 0 6";
    for (language, [king, queen, rook, bishop, knight]) in [
        ("en", ["K", "Q", "R", "B", "N"]),
        ("de", ["K", "D", "T", "L", "S"]),
        ("fr", ["R", "D", "T", "F", "C"]),
        ("es", ["R", "D", "T", "A", "C"]),
        ("it", ["R", "D", "T", "A", "C"]),
        ("nl", ["K", "D", "T", "L", "P"]),
        ("pt", ["R", "D", "T", "B", "C"]),
        ("pl", ["K", "H", "W", "G", "S"]),
        ("cs", ["K", "D", "V", "S", "J"]),
        ("sv", ["K", "D", "T", "L", "S"]),
        ("ru", ["Кр", "Ф", "Л", "С", "К"]),
        ("ru", ["Kp", "Ф", "Л", "C", "K"]),
    ] {
        let moves = format!(
            "1. {rook}a3 {king}f7 2. {knight}c3 f7e7 3. {bishop}e3 {king}f6 4. {queen}d2 {king}f7 \
             5. {king}f1 {king}f6 6. a8={knight}"
        );
        let game = format!("[FEN \"{fen}\"]\n{moves} (6. a8{queen}) *");
        for (args, input) in [
            (&["position", "--fen", fen, &moves][..], String::new()),
            (&["pgn"], game),
            (&["detect"], format!("{fen} moves {moves}")),
        ] {
            let read = answer(&[args, &["--language", language]].concat(), input);
            assert_eq!(read["fen"], end, "{language} {args:?}: {read}");
        }
    }
    let puzzle = "6k1/5ppp/8/8/8/8/8/R5K1 w - - bm Ta8#; dm 1;";
    assert_eq!(answer(&["solve", "--language", "de"], puzzle)["flaws"], json!([]));
    let played = run_with_input(&["play", "--friend", "--language", "de"], "Sf3\nNf6\n").stdout;
    assert!(played.contains("White plays Nf3.") && played.contains("S (knight)"), "{played}");
}

#[test]
fn english_letters_are_refused_in_another_language() {
    let problem = answer(&["pgn", "--language", "fr"], "1. e4 e5 2. Nf3 *");
    assert_refused(&problem, "C (knight)");
    let problem = answer(&["position", "--language", "de", "e4", "e5", "Lc5"], "");
    assert_eq!((&problem["move"], &problem["index"]), (&json!("Lc5"), &json!(2)));
    assert_eq!(answer(&["position", "--language", "de", "e4 e5 bc4"], "")["code"], "illegal_move");
    assert_eq!(run(&["pgn", "--language", "xx"]).code, 2);
}
