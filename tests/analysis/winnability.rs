use serde_json::json;

use crate::common::{Server, run, run_with_input};
use crate::{LOCKED, START, each, winner_after};

const ROUTE: &str = "/positions/winnability";

#[test]
fn the_route_and_the_command_prove_each_sides_chance() {
    let server = Server::with_config(&[], "[solver]\nwinnability_seconds = 50");
    for (fen, white, black) in [
        (LOCKED, false, false),
        (START, true, true),
        ("7k/8/8/8/8/8/8/KR6 w", true, false),
        ("kr6/8/8/8/8/8/8/7K b", false, true),
        // A lone knight can mate if a pawn helps it.
        ("7k/7p/8/8/8/8/8/KN6 w", true, true),
        // White has the queen, but must give it up.
        ("6k1/6Q1/8/8/8/8/7p/K7 b", false, true),
        ("R5k1/5ppp/8/8/8/8/8/K7 b", true, false),
        ("7k/5Q2/8/8/8/8/8/K7 b", false, false),
    ] {
        let mut answer = server.post(ROUTE, json!({"fen": fen}).to_string()).expect(200);
        for (side, can_mate) in [("white", white), ("black", black)] {
            assert_eq!(answer[side]["can_mate"], can_mate, "{side} in {fen}");
            match can_mate {
                true => assert_eq!(winner_after(fen, &answer[side]["line"]), Some(side)),
                false => assert_eq!(answer[side]["line"], json!([])),
            }
        }
        let command = run(&["winnability", "--json", "--seconds", "50", "--fen", fen]);
        answer["source"] = json!("--fen:1");
        assert_eq!(command.json_lines(), [answer]);
    }
}

#[test]
fn what_is_not_proven_in_time_is_null() {
    // A server each, since a search that is left behind keeps its thread.
    let hurried = || Server::with_config(&[], "[solver]\nwinnability_seconds = 0.000000001");
    // The proof that Black cannot mate takes seconds, so it cannot be there when the wait begins.
    let hard = r#"{"fen": "8/1p1p1p1p/1P6/KP6/PP6/1P1P4/5P1P/k7 w"}"#;
    let answer = hurried().post(ROUTE, hard).expect(200);
    assert_eq!(answer["black"], json!({"can_mate": null, "line": []}));
    // Material needs no search.
    let bare_king = hurried().post(ROUTE, r#"{"fen": "4k3/8/8/8/8/8/8/R3K3 w"}"#).expect(200);
    assert_eq!(bare_king["black"]["can_mate"], false);
}

#[test]
fn the_variant_decides_which_rules_apply() {
    let server = Server::start(&[]);
    let ask = |variant| server.post(ROUTE, json!({"fen": LOCKED, "variant": variant}).to_string());
    assert_eq!(ask("chess960").expect(200)["white"]["can_mate"], false);
    assert_eq!(ask("king_of_the_hill").expect(200)["white"]["can_mate"], json!(null));
    ask("alice").problem(400, "malformed_request");
}

#[test]
fn a_bad_request_names_its_fault() {
    let server = Server::start(&[]);
    for body in ["", "{}", r#"{"fen": 3}"#, r#"{"fen": "chess"}"#] {
        server.post(ROUTE, body).problem(400, "malformed_request");
    }
    let problem =
        server.post(ROUTE, r#"{"fen": "8/8/8/8/8/8/8/K7 w"}"#).problem(422, "invalid_board");
    assert_eq!(each(&problem["errors"], "code"), ["missing_king"]);
}

#[test]
fn the_command_speaks_to_people_and_goes_on_past_a_bad_board() {
    let input = format!("{LOCKED}\n8/8/8/8/8/8/8/K7 w\nR5k1/5ppp/8/8/8/8/8/K7 b\n");
    let finished = run_with_input(&["winnability"], input);
    assert_eq!(
        finished.stdout,
        "stdin:1: dead position\n  White cannot mate\n  Black cannot mate\n\
         stdin:3: only White can mate\n  White has mated\n  Black cannot mate\n"
    );
    assert!(finished.stderr.starts_with("stdin:2: invalid board"), "{finished:?}");
    assert_eq!(finished.code, 1);
}
