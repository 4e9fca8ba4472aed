//! Long mates, other stipulations and trees.

use serde_json::json;

use crate::common::{Server, run, run_with_input};
use crate::{ZUGZWANG, each, winner_after};

const KING_HUNT: &str = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ -";
const HELPMATE: &str = "7k/8/5K2/8/8/8/8/6R1 b - -";
const SELFMATE: &str = "KB3N2/P1P1p1P1/5P1k/4P2p/7P/8/6B1/7b w - -";
const MATED: &str = "kbK5/pp6/RP6/8/8/8/8/8 b - -";

#[test]
fn any_proves_a_mate_within_a_hundred_moves() {
    let request = |moves| json!({"fen": KING_HUNT, "max_moves": moves, "any": true}).to_string();
    let server = Server::start(&[]);
    let solution = server.post("/checkmate/solver", request(100)).expect(200);
    assert_eq!(each(&solution["keys"], "san"), ["Qxh7+"]);
    assert_eq!(winner_after(KING_HUNT, &solution["line"]), Some("white"));
    assert_eq!(solution["shortest"], false);
    server.post("/checkmate/solver", request(101)).problem(400, "malformed_request");
    assert_eq!(run(&["solve", "--any", "--fen", KING_HUNT, "--max-moves=101"]).code, 2);
}

#[test]
fn a_stipulation_is_the_same_in_a_flag_an_epd_and_a_request() {
    let server = Server::start(&[]);
    for (fen, stipulation, result, length) in [
        (HELPMATE, "h#2", "mate", 2),
        (SELFMATE, "s#2", "mate", 2),
        (MATED, "#-1", "mated", 1),
        (ZUGZWANG, "#2", "mate", 2),
    ] {
        let request = json!({"fen": fen, "stipulation": stipulation, "tree": true});
        let expected = server.post("/checkmate/solver", request.to_string()).expect(200);
        assert_eq!((&expected["result"], &expected["mate_in"]), (&json!(result), &json!(length)));
        assert_eq!(expected["solutions"].is_array(), stipulation == "h#2");
        let command = ["solve", "--json", "--tree"];
        for finished in [
            run(&[&command[..], &["--fen", fen, "--stipulation", stipulation]].concat()),
            run_with_input(&command, format!("{fen} bm {stipulation};")),
        ] {
            let solution = &finished.json_lines()[0];
            for field in ["result", "mate_in", "solutions", "tree", "tries", "set_play"] {
                assert_eq!(solution[field], expected[field], "{field} of {stipulation}");
            }
        }
    }
}

#[test]
fn the_tree_is_written_as_problemists_write_it() {
    let text = run(&["solve", "--tree", "--stipulation", "#2", "--fen", ZUGZWANG]).stdout;
    for line in ["1. Ra6! zugzwang", "1... bxa6 2. b7#", "1... Bc7 2. Rxa7#", "set play:"] {
        assert!(text.lines().any(|it| it.trim() == line), "{line} is not in {text}");
    }
}

#[test]
fn quiet_prints_only_flaws_and_the_summary() {
    let input = format!("{ZUGZWANG} dm 2;\n{ZUGZWANG} dm 1;\n");
    let finished = run_with_input(&["solve", "--quiet"], input);
    assert_eq!(
        finished.stdout,
        "stdin:2: White has no mate in 1\n  flaw: it is stated as a mate in 1, but has none\n"
    );
    assert!(finished.stderr.contains("2 puzzles"));
}
