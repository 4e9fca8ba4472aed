use serde_json::{Value, json};

use crate::common::Server;

pub const DETECTOR: &str = "/checkmate/detector";
pub const BATCH: &str = "/checkmate/detector/batch";
pub const SCHOLARS_MATE: &str = include_str!("../../examples/scholars-mate.json");
const TWO_ROOKS: &str = r#"{"fen": "k7/8/8/8/7r/8/5q2/r6K"}"#;
const QUIET: &str = r#"{"fen": "k7/8/8/8/8/8/8/7K"}"#;
const NO_KINGS: &str = r#"{"pieces": []}"#;
const DRAGON: &str = r#"{"pieces": [{"type": "dragon"}]}"#;

fn boards_counted(server: &Server) -> u64 {
    let statistics = server.get("/checkmate/stats").expect(200);
    let valid = statistics["win_distribution"].as_object().unwrap().values();
    valid.chain([&statistics["invalid_boards"]]).map(|count| count.as_u64().unwrap()).sum()
}

/// Each result's winner, or its problem's code.
fn outline(batch: &Value) -> Value {
    let results = batch["results"].as_array().unwrap().iter();
    results.map(|result| result.get("code").unwrap_or(&result["winner"]).clone()).collect()
}

#[test]
fn the_scholars_mate_is_judged_as_curl_sends_it() {
    let reply = Server::start(&[]).post(DETECTOR, SCHOLARS_MATE.replace('\n', ""));
    assert_eq!(
        reply.expect(200),
        json!({
            "checkmate": true, "winner": "white", "status": "checkmate",
            "attackers": [{"type": "queen", "position": {"row": 7, "column": "f"}, "color": "white"}],
            "fen": "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR", "warnings": [],
        })
    );
    assert_eq!(reply.header("content-type"), Some("application/json"));
    assert_eq!(reply.header("statistics"), Some("stored"));
}

#[test]
fn an_explanation_comes_only_when_asked_for() {
    let server = Server::start(&[]);
    let explained = |query| {
        let verdict = server.post(&format!("{DETECTOR}{query}"), SCHOLARS_MATE).expect(200);
        verdict.get("explanation").is_some()
    };
    assert_eq!(
        ["?explain=true", "?explain=True", "?explain=1", "?explain"].map(explained),
        [true; 4]
    );
    assert_eq!(["", "?explain=false", "?explain=0"].map(explained), [false; 3]);
    server.post(&format!("{DETECTOR}?explain=maybe"), QUIET).problem(400, "malformed_request");

    let batch = server.post(&format!("{BATCH}?explain=true"), TWO_ROOKS).expect(200);
    assert!(batch["results"][0]["explanation"].is_object());
}

#[test]
fn valid_and_invalid_boards_count_and_malformed_ones_do_not() {
    let server = Server::start(&[]);
    for board in [SCHOLARS_MATE, SCHOLARS_MATE, TWO_ROOKS, QUIET] {
        server.post(DETECTOR, board).expect(200);
    }
    let invalid = server.post(DETECTOR, NO_KINGS);
    assert_eq!(invalid.problem(422, "invalid_board")["errors"].as_array().unwrap().len(), 2);
    assert_eq!(invalid.header("statistics"), Some("stored"));
    let malformed = server.post(DETECTOR, DRAGON);
    malformed.problem(400, "malformed_request");
    assert_eq!(malformed.header("statistics"), None);

    assert_eq!(
        server.get("/checkmate/stats").expect(200),
        json!({
            "win_distribution": {"white": 2, "black": 1, "no_checkmate": 1},
            "conquering_pieces": {"king": 0, "queen": 2, "rook": 2, "bishop": 0, "knight": 0, "pawn": 0},
            "invalid_boards": 1, "invalid_reasons": {"missing_king": 1}, "store": "sqlite",
        })
    );
    assert_eq!(server.metric(r#"checkmate_verdicts_total{verdict="white"}"#), Some(2.0));
    assert_eq!(server.metric(r#"checkmate_conquering_pieces_total{piece="rook"}"#), Some(2.0));
    let version = format!("checkmate_build_info{{version={:?}}}", env!("CARGO_PKG_VERSION"));
    assert_eq!(server.metric(&version), Some(1.0));
    assert_eq!(server.metric("checkmate_held_boards"), Some(0.0));
}

#[test]
fn a_smoke_test_is_judged_and_not_counted() {
    let server = Server::start(&[]);
    for (path, board, status) in
        [(DETECTOR, TWO_ROOKS, 200), (DETECTOR, NO_KINGS, 422), (BATCH, TWO_ROOKS, 200)]
    {
        let uncounted = server.post(&format!("{path}?count=false"), board);
        assert_eq!((uncounted.status, uncounted.header("statistics")), (status, None));
        let before = boards_counted(&server);
        assert_eq!(server.post(&format!("{path}?count=true"), board).text, uncounted.text);
        assert_eq!(boards_counted(&server), before + 1);
        server.post(&format!("{path}?count=never"), board).problem(400, "malformed_request");
    }
    assert_eq!(boards_counted(&server), 3);
}

#[test]
fn an_idempotency_key_has_1_to_255_bytes_and_a_request_has_one() {
    let server = Server::start(&[]);
    let (longest, too_long) = ("k".repeat(255), "k".repeat(256));
    for path in [DETECTOR, BATCH] {
        let send = |keys: &[&str]| {
            let headers = Vec::from_iter(keys.iter().map(|&key| ("idempotency-key", key)));
            server.send("POST", path, &headers, QUIET)
        };
        assert_eq!(send(&[&longest]).header("statistics"), Some("stored"));
        for keys in [&[""][..], &[&too_long], &["a", "b"]] {
            let problem = send(keys).problem(400, "malformed_request");
            assert!(problem["detail"].as_str().unwrap().contains("`Idempotency-Key`"), "{problem}");
        }
    }
    assert_eq!(boards_counted(&server), 2);
}

#[test]
fn concurrent_clients_are_each_counted_once() {
    let server = Server::start(&[]);
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| (0..50).for_each(|_| drop(server.post(DETECTOR, QUIET).expect(200))));
        }
    });
    assert_eq!(boards_counted(&server), 400);
}

#[test]
fn a_batch_answers_each_board_in_order_as_an_array_or_as_lines() {
    let server = Server::start(&[]);
    let boards = [TWO_ROOKS, DRAGON, NO_KINGS, QUIET];
    for body in [format!("[{}]", boards.join(",")), boards.join("\r\n"), boards.concat()] {
        let reply = server.post(BATCH, body);
        let batch = reply.expect(200);
        assert_eq!(outline(&batch), json!(["black", "malformed_request", "invalid_board", null]));
        assert_eq!(batch["results"][2]["index"], 2);
        assert_eq!(reply.header("statistics"), Some("stored"));
    }
    assert_eq!(boards_counted(&server), 9);
    assert_eq!(server.post(BATCH, "[]").expect(200), json!({"results": []}));
    assert_eq!(outline(&server.post(BATCH, "[7]").expect(200)), json!(["malformed_request"]));
}

#[test]
fn a_batch_that_is_cut_short_or_no_batch_at_all_counts_nothing() {
    let server = Server::start(&[]);
    for body in
        ["", "hello", "\0\0", "[", &format!("[{QUIET},"), &format!("[{QUIET}, {{\"pieces\": []")]
    {
        server.post(BATCH, body).problem(400, "malformed_request");
    }
    for start in ["\u{feff}[", "/* all */ [", "// all\n["] {
        server.post(BATCH, format!("{start}{QUIET}, {{\"fen")).problem(400, "malformed_request");
    }
    server.post(BATCH, format!("{QUIET} // one{QUIET}")).problem(400, "malformed_request");
    assert_eq!(boards_counted(&server), 0);
}

#[test]
fn a_batch_takes_ten_thousand_boards_and_no_more() {
    let server = Server::start(&[]);
    let lines = |count| format!("{QUIET}\n").repeat(count);
    server.post(BATCH, lines(10_001)).problem(413, "too_large");
    assert_eq!(boards_counted(&server), 0);
    assert_eq!(
        server.post(BATCH, lines(10_000)).expect(200)["results"].as_array().unwrap().len(),
        10_000
    );
    assert_eq!(boards_counted(&server), 10_000);
}

#[test]
fn the_log_has_a_requests_trace() {
    let server = Server::start(&["--log-requests", "--log-format", "json"]);
    let trace = "0123456789abcdef".repeat(2);
    let traceparent = format!("00-{trace}-00000000000000a1-01");
    server.send("POST", DETECTOR, &[("traceparent", &traceparent)], QUIET).expect(200);
    let line: Value = serde_json::from_str(&server.await_log(DETECTOR)).unwrap();
    assert_eq!(line["trace_id"], trace);
}
