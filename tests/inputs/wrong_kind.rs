//! The wrong kind of file gets one message.

use crate::common::Server;
use crate::{answer, answers, assert_refused};

const GAME: &str = "[Event \"Open\"]\n[Result \"1-0\"]\n\n1. e4 {best} e5\n2. Nf3 1-0\n\n";
const FEN: &str = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1";

fn table() -> String {
    format!("PuzzleId,FEN,Moves\n{}", format!("ab1,{FEN},a1a8 *\n").repeat(3_000))
}

#[test]
fn what_is_not_boards_gets_one_message() {
    let server = Server::start(&[]);
    let prose =
        format!("Some prose.\n{}", format!("{}See {FEN}.\n", "More.\n".repeat(20)).repeat(150));
    for (text, words) in [
        (prose, "neither JSON boards nor FEN"),
        (format!("white,moves\n{}", "Tal,e4 e5\n".repeat(3_000)), "no column named FEN"),
    ] {
        for command in ["detect", "solve", "winnability", "position"] {
            assert_refused(&answer(&[command, "-"], &text), words);
        }
        let refusal = server.post("/checkmate/detector/batch", text);
        assert_refused(&refusal.problem(400, "malformed_request"), words);
    }
}

#[test]
fn boards_after_other_text_are_still_judged() {
    for before in [GAME, "fen\tname\n", "A title\n", &"Some prose.\n".repeat(20)] {
        let lead = if before.starts_with(['[', 'f']) { FEN } else { "" };
        let read = answers(&["detect"], format!("{lead}\n{before}{FEN}\nnonsense\n{FEN}"));
        let has_answer = Vec::from_iter(read.iter().map(|line| line["fen"] == FEN));
        assert_eq!(
            has_answer[usize::from(!lead.is_empty())..],
            [false, true, false, true],
            "{before}"
        );
    }
}

#[test]
fn what_is_not_games_gets_one_message() {
    for (text, words) in [
        (
            format!("# suite\n{}", format!("{FEN} bm Ra8# c9 1-0\n").repeat(3_000)),
            "`checkmate detect`",
        ),
        (format!("{{\"fen\": \"{FEN}\", \"a\": {{}}}}\n").repeat(3_000), "`checkmate detect`"),
        (include_str!("../../examples/scholars-mate.json").to_owned(), "`checkmate detect`"),
        (table(), "This is a table"),
        ("* A point in a list.\n".repeat(3_000), "neither PGN tags nor moves"),
    ] {
        assert_refused(&answer(&["pgn"], text), words);
    }
    assert_refused(&answer(&["position", "examples/puzzles.epd"], ""), "`checkmate detect`");
    assert_refused(&answer(&["position", FEN], ""), "--fen");
}
