//! A FEN as people copy it, and what follows one.

use serde_json::json;

use crate::common::Server;
use crate::{answer, answers, assert_refused};

const FEN: &str = "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 17";
const BEFORE_MATE: &str = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1";

#[test]
fn a_copied_fen_is_read_whole_wherever_a_fen_is_taken() {
    let server = Server::start(&[]);
    let [underscores, pluses] = ["_", "+"].map(|space| FEN.replace(' ', space));
    let encoded = FEN.replace(' ', "%20").replace('/', "%2F");
    for text in [
        format!("https://lichess.org/analysis/{underscores}?color=white#3"),
        format!("lichess.org/analysis/standard/{underscores}"),
        format!("https://lichess.org/editor/{}", FEN.replace(' ', "%20")),
        format!("https://www.chess.com/analysis?fen={encoded}&flip=false"),
        format!("https://example.org/board?fen={FEN}&flip=false"),
        format!("<https://example.org/some_page/?{underscores}>"),
        format!("http://localhost:8080/#/judge?fen={pluses}"),
        encoded,
        pluses,
        format!("FEN: {FEN}"),
        format!("fen = “{FEN}”"),
        format!("position fen {FEN}"),
        format!("[FEN \"{FEN}\"]"),
        format!("`{FEN}`"),
    ] {
        let body = json!({"fen": text}).to_string();
        let batch = server.post("/checkmate/detector/batch", text.clone()).expect(200);
        for read in [
            answer(&["detect"], &text),
            answer(&["position", "--fen", &text], ""),
            batch["results"][0].clone(),
            server.post("/checkmate/detector", body.clone()).expect(200),
            server.post("/positions", body.clone()).expect(200),
            server.post("/games", body).json()["game"].clone(),
        ] {
            assert_eq!(read["fen"], FEN, "{text}: {read}");
        }
    }
}

#[test]
fn a_header_without_moves_is_a_position() {
    let header = format!("[Variant \"From Position\"]\n[FEN \"{FEN}\"]\n[SetUp \"1\"]\n\n");
    let read = answers(&["detect"], header.repeat(2) + FEN);
    assert_eq!(Vec::from_iter(read.iter().map(|board| &board["fen"])), [FEN; 3]);
}

#[test]
fn moves_after_a_fen_are_played() {
    let server = Server::start(&[]);
    for text in [
        format!("{BEFORE_MATE} moves a1a8"),
        format!("position fen {BEFORE_MATE} moves 1. Ra7 Kh8 2. Ra8#"),
        "6k1/5ppp/8/8/8/8/8/R5K1 w moves a1a8".to_owned(),
        "position startpos moves f2f3 e7e5 g2g4 d8h4".to_owned(),
    ] {
        for read in [
            answer(&["detect"], &text),
            answer(&["position", "--fen", &text], ""),
            server.post("/positions", json!({"fen": text}).to_string()).expect(200),
            server.post("/checkmate/detector", json!({"fen": text}).to_string()).expect(200),
            server.post("/checkmate/detector/batch", text.clone()).expect(200)["results"][0]
                .clone(),
        ] {
            assert_eq!(read["status"], "checkmate", "{text}: {read}");
        }
    }
    let refusal =
        server.post("/games", json!({"fen": format!("{BEFORE_MATE} moves a1a8")}).to_string());
    assert_refused(&refusal.problem(400, "malformed_request"), "goes on with moves");
    let problem = answer(&["detect"], format!("{BEFORE_MATE} moves a1a7 a7a8"));
    assert_eq!(json!([problem["code"], problem["move"]]), json!(["illegal_move", "a7a8"]));
}

#[test]
fn text_that_changes_the_question_is_never_dropped() {
    let link = BEFORE_MATE.replace(' ', "_");
    for (text, words) in [
        (format!("{BEFORE_MATE} Ra8#"), "`moves Ra8#`"),
        (format!("{BEFORE_MATE} ;variant atomic;"), "\"atomic\""),
        (format!("[Variant \"Atomic\"]\n[FEN \"{BEFORE_MATE}\"]"), "\"atomic\""),
        (format!("https://lichess.org/analysis/atomic/{link}"), "\"atomic\""),
        (format!("https://example.org/?fen={link}&moves=a1a8"), "has moves"),
        (format!("https://lichess.org/analysis/{link}_+1+0"), "\"+1+0\""),
        ("https://lichess.org/training/ab123".to_owned(), "holds no position"),
        (format!("{BEFORE_MATE} moves a1a7, a7a8"), "rook on a7"),
        ("Black to move: 6k1/5ppp/8/8/8/8/8/R5K1".to_owned(), "placement"),
    ] {
        assert_refused(&answer(&["detect"], text), words);
    }
    for remark in [
        "; Ra8#",
        "; White moves first",
        " #1, a variant of it",
        "\ta1a8",
        " # a1a8",
        " c0 \"moves a1a8\";",
        " c0 it moves a1a8;",
    ] {
        assert_eq!(answer(&["detect"], format!("{BEFORE_MATE}{remark}"))["fen"], BEFORE_MATE);
    }
}
