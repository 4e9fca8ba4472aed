//! Whether a game could reach a position, in the command and the route, and what the others take from that.

use serde_json::{Value, json};

use crate::common::{Server, assert_holds, run, run_with_input};

const ENDING: &str = "8/p7/1p2k3/8/3KP3/1P5p/P5rB/8 w - -";
const TWO_KNIGHTS: &str = "4k3/8/3N1N2/8/8/8/8/4K3";

fn answer(args: &[&str], text: &str) -> Value {
    run_with_input(&[args, &["--json"]].concat(), text).json_lines().remove(0)
}

#[test]
fn the_game_that_is_given_ends_in_the_position() {
    let proof = run(&["reachability", "--pgn", "--seconds=120", "--fen", ENDING]);
    let replayed = answer(&["pgn"], &proof.stdout);
    assert!(replayed["fen"].as_str().unwrap().starts_with(ENDING), "{replayed}");
    assert_eq!(replayed["warnings"], json!([]));
}

#[test]
fn the_route_answers_as_the_command_does() {
    let server = Server::with_config(&[], "[solver]\nmax_seconds = 20");
    for (text, expected) in [
        ("1. e4 e5 *", json!({"result": "reachable", "line": [{"san": "e4"}, {"uci": "e7e5"}]})),
        (
            TWO_KNIGHTS,
            json!({"result": "unreachable", "reason": {"code": "impossible_check", "squares": ["d6", "f6", "e8"]}}),
        ),
        (
            r#"{"id": "x", "fen": "k7/K7/8/8/8/8/8/8"}"#,
            json!({"id": "x", "reason": {"code": "kings_adjacent"}}),
        ),
        (&json!({"fen": ENDING, "seconds": 0.000_001}).to_string(), json!({"result": "undecided"})),
    ] {
        assert_holds(&answer(&["reachability"], text), &expected);
        assert_holds(&server.post("/positions/reachability", text).expect(200), &expected);
    }
    for (body, cause) in [
        (json!({"fen": ENDING, "variant": "atomic"}), "atomic"),
        (json!({"fen": ENDING, "seconds": 21}), "at most 20"),
        (json!({"fen": "8/8"}), "8"),
    ] {
        let problem = server
            .post("/positions/reachability", body.to_string())
            .problem(400, "malformed_request");
        assert!(problem["detail"].as_str().unwrap().contains(cause), "{problem}");
    }
}

#[test]
fn the_detector_warns_of_a_check_that_no_move_gave() {
    for (fen, warnings) in [
        (TWO_KNIGHTS, json!([{"code": "impossible_check"}])),
        ("8/8/8/8/8/3k4/4P3/4K3", json!([{"code": "impossible_check"}])),
        ("4k3/8/3N1N2/8/8/8/8/5RK1", json!([{"code": "impossible_check"}])),
        ("4k3/8/3N4/8/8/8/8/K3R3", json!([])),
        // Only castling in Chess960 gives this one.
        ("5k2/8/8/8/8/8/4P1PP/4BRKR", json!([])),
        ("8/8/4Pk2/8/8/8/1B6/K4R2", json!([])),
    ] {
        assert_holds(&answer(&["detect"], fen)["warnings"], &warnings);
        assert_holds(&answer(&["position", "-"], &format!("{fen} b - -"))["warnings"], &warnings);
    }
}

#[test]
fn a_check_of_a_problem_finds_it_illegal_and_assumes_no_right_that_is_lost() {
    let bishop = "6k1/8/6K1/8/8/8/1P6/B2R4 w - - bm #1;";
    let finished = run_with_input(&["solve", "--check", "--json"], bishop);
    assert_holds(&finished.json_lines()[0]["flaws"], &json!([{"code": "unreachable"}]));
    assert_eq!((finished.code, &answer(&["solve"], bishop)["flaws"]), (1, &json!([])));

    // The rook on d4 has come out past the king, since all eight pawns are on the board.
    let rights = |fen| {
        answer(&["solve", "--stipulation=#1"], fen)["fen"]
            .as_str()
            .unwrap()
            .split(' ')
            .nth(2)
            .map(str::to_owned)
    };
    assert_eq!(rights("k7/7p/8/8/3R4/6P1/PPPPPP1P/4K2R").unwrap(), "-");
    assert_eq!(rights("k7/7p/8/8/3N4/6P1/PPPPPP1P/4K2R").unwrap(), "K");
}

#[test]
fn castlings_that_exclude_each_other_make_a_problem_illegal_only_if_it_states_them() {
    let check = |fen: &str| answer(&["solve", "--check", "--stipulation=#2"], fen);
    let is_illegal =
        |it: &Value| it["flaws"].as_array().unwrap().iter().any(|it| it["code"] == "unreachable");
    let diagram = check("r3k2r/8/3PK3/8/8/8/8/5Q2");
    assert!(!is_illegal(&diagram), "{diagram}");
    let codes = json!([{"code": "castling_assumed"}, {"code": "exclusive_castling"}]);
    assert_holds(&diagram["warnings"], &codes);
    assert!(is_illegal(&check("r3k2r/8/3PK3/8/8/8/8/5Q2 w kq -")));
}

#[test]
fn each_field_counts_if_it_is_said_and_no_other_does() {
    let server = Server::with_config(&[], "");
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    let passing = "rnbqkbnr/ppp1pppp/8/8/3pP3/8/PPPP1PPP/RNBQKBNR";
    let (cornered, idle) = ("k7/p1K5/8/8/8/8/8/1R6", "8/8/8/8/4P3/5k2/8/4K3");
    for (question, fen, result, rights) in [
        (json!({"fen": start, "castling": "-"}), format!("{start} ? -"), "reachable", " - "),
        (json!({"fen": start, "castling": "Kq"}), format!("{start} ? Kq"), "reachable", " Kq "),
        (
            json!({"fen": passing, "en_passant": "e3"}),
            format!("{passing} b ? e3"),
            "reachable",
            " e3 ",
        ),
        (json!({"fen": cornered}), cornered.to_owned(), "reachable", " b "),
        (json!({"fen": cornered, "stipulation": "#1"}), format!("{cornered} w"), "unreachable", ""),
        (json!({"fen": format!("{idle} b - e3")}), format!("{idle} b - -"), "reachable", " b "),
    ] {
        let found = answer(&["reachability"], &question.to_string());
        let warnings = fen.starts_with(idle).then(|| json!({"code": "en_passant_ignored"}));
        let expected = json!({"fen": fen, "result": result, "warnings": Vec::from_iter(warnings)});
        assert_holds(&found, &expected);
        assert_holds(
            &server.post("/positions/reachability", question.to_string()).expect(200),
            &expected,
        );
        if let Some(pgn) = found["pgn"].as_str() {
            let end = answer(&["pgn"], pgn);
            assert!(end["fen"].as_str().unwrap().contains(rights), "{end}");
            assert_eq!(end["tags"]["Reaches"], fen);
        }
    }
}
