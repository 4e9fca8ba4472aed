use serde_json::{Value, json};

use crate::common::{Server, run};

fn post(server: &Server, request: Value) -> Value {
    server.post("/positions", request.to_string()).expect(200)
}

#[test]
fn a_position_is_reported_alike_over_http_and_by_the_command() {
    let server = Server::start(&[]);
    let step = |uci: &str, san| json!({"uci": uci, "san": san, "from": uci[..2], "to": uci[2..], "promotion": null});
    let expected = json!({
        "fen": "rnbqkbnr/ppppp1pp/5p2/7Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq - 1 2",
        "variant": "standard", "turn": "black", "status": "check", "winner": null, "over": false,
        "reason": null, "claimable": [], "warnings": [], "legal_moves": [step("g7g6", "g6")],
        "moves": [step("e2e4", "e4"), step("f7f6", "f6"), step("d1h5", "Qh5+")],
    });
    assert_eq!(post(&server, json!({"moves": ["e2-e4", "f7f6", "♕h5"]})), expected);
    assert_eq!(run(&["position", "--json", "1. e4 f6", "2.Qh5+ *"]).json_lines(), [expected]);
    for empty in ["", "{}", r#"{"fen": null, "variant": null, "moves": null}"#] {
        let start = server.post("/positions", empty).expect(200);
        assert_eq!(start["legal_moves"].as_array().unwrap().len(), 20);
    }
}

#[test]
fn each_ending_has_its_status() {
    let server = Server::start(&[]);
    let shuffle = |times| ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(times);
    for (request, expected) in [
        (json!({"moves": ["f3", "e5", "g4", "Qh4"]}), json!(["checkmate", "black", null, []])),
        (json!({"fen": "k7/2Q5/8/8/8/8/8/7K b"}), json!(["stalemate", null, null, []])),
        (
            json!({"fen": "k7/8/8/8/8/8/8/6BK b"}),
            json!(["draw", null, "insufficient_material", []]),
        ),
        (
            json!({"fen": "8/8/k7/p1p1p1p1/P1P1P1P1/8/8/K7 w"}),
            json!(["draw", null, "dead_position", []]),
        ),
        (json!({"moves": shuffle(2)}), json!(["active", null, null, ["threefold_repetition"]])),
        (json!({"moves": shuffle(4)}), json!(["draw", null, "fivefold_repetition", []])),
        (
            json!({"fen": "k7/8/8/8/8/8/8/6RK b - - 100 90"}),
            json!(["active", null, null, ["fifty_moves"]]),
        ),
        (
            json!({"variant": "king_of_the_hill", "fen": "k7/8/8/8/8/4K3/8/8 w", "moves": ["Ke4"]}),
            json!(["variant_end", "white", null, []]),
        ),
    ] {
        let at = post(&server, request);
        assert_eq!(json!([at["status"], at["winner"], at["reason"], at["claimable"]]), expected);
        assert_eq!(at["over"], at["status"] != "active");
    }

    assert_eq!(post(&server, json!({"moves": shuffle(4)}))["legal_moves"][0]["uci"], "a2a3");
    let played_on = post(&server, json!({"moves": ([shuffle(4), vec!["e4"]].concat())}));
    assert_eq!(played_on["status"], "active");
    assert_eq!(played_on["warnings"][0]["code"], "played_past_draw");
}

#[test]
fn chess960_castles_as_king_takes_rook_and_a_promotion_is_named() {
    let request = json!({"variant": "chess960", "fen": "8/7k/8/8/8/8/p7/1R4KR b HB", "moves": ["Kg6", "O-O", "a1n"]});
    let at = post(&Server::start(&[]), request);
    assert_eq!(
        (&at["moves"][1]["uci"], &at["moves"][2]["promotion"]),
        (&json!("g1h1"), &json!("knight"))
    );
}

#[test]
fn a_refusal_names_its_cause() {
    let server = Server::start(&[]);
    let illegal = server.post("/positions", r#"{"moves": ["e4", "e5", "Qd4"]}"#);
    let problem = illegal.problem(422, "illegal_move");
    assert_eq!(
        json!([problem["index"], problem["reason"], problem["move"]]),
        json!([2, "blocked", "Qd4"])
    );

    let invalid = server.post("/positions", r#"{"fen": "8/8/8/8/8/8/8/K7 w"}"#);
    assert_eq!(invalid.problem(422, "invalid_board")["errors"][0]["code"], "missing_king");

    for (body, words) in [
        (r#"{"fen": "8/8"}"#, "needs 8 ranks"),
        (r#"{"variant": "alice"}"#, "standard, chess960, king_of_the_hill"),
        (r#"{"move": "e4"}"#, "`moves`"),
        (r#"{"moves": [1]}"#, "string"),
    ] {
        let problem = server.post("/positions", body).problem(400, "malformed_request");
        assert!(problem["detail"].as_str().unwrap().contains(words), "{problem}");
    }
}

#[test]
fn the_command_draws_the_board_and_exits_by_its_input() {
    let mate = run(&["position", "f3", "e5", "g4", "Qh4"]);
    assert_eq!(mate.code, 0);
    assert!(
        mate.stdout.contains("[q]") && mate.stdout.contains("checkmate, Black wins"),
        "{mate:?}"
    );

    let illegal = run(&["position", "e4", "e4"]);
    assert_eq!((illegal.code, &*illegal.stdout), (1, ""));
    assert!(illegal.stderr.starts_with("e4 (ply 2): illegal move: "), "{illegal:?}");
    assert_eq!(run(&["position", "--json", "e4", "e4"]).json_lines()[0]["index"], 1);
    assert_eq!(run(&["position", "--fen", "nonsense"]).code, 1);
    assert_eq!(run(&["position", "--variant", "alice"]).code, 2);
}

#[test]
fn perft_ends_with_the_count_alone() {
    assert_eq!(run(&["perft", "0"]).stdout, "1\n");
    assert_eq!(run(&["perft", "4"]).stdout, "197281\n");
    let divided = run(&["perft", "2", "--divide", "--fen", "k7/8/8/8/8/8/8/7K w"]);
    assert_eq!(divided.stdout, "h1g1: 3\nh1g2: 3\nh1h2: 3\n\n9\n");
    let hill = ["perft", "2", "--variant", "koth", "--fen", "k7/8/8/8/8/4K3/8/8 w"];
    assert_eq!(run(&hill).stdout, "18\n");
    assert_eq!(run(&["perft", "65"]).code, 2);
}
