use serde_json::{Value, json};

use crate::common::Server;

#[test]
fn a_new_server_is_alive_ready_and_empty() {
    let mut server = Server::start(&[]);
    assert_eq!(server.get("/healthz").expect(200), json!({"status": "ok"}));
    assert_eq!(server.get("/readyz").expect(200), json!({"status": "ok"}));
    assert_eq!(
        server.get("/checkmate/stats").expect(200),
        json!({
            "win_distribution": {"white": 0, "black": 0, "no_checkmate": 0},
            "conquering_pieces": {"king": 0, "queen": 0, "rook": 0, "bishop": 0, "knight": 0, "pawn": 0},
            "invalid_boards": 0, "invalid_reasons": {}, "store": "sqlite",
        })
    );
    assert!(server.stop().success());
}

#[test]
fn unknown_routes_and_methods_are_problems() {
    let server = Server::start(&[]);
    server.get("/nowhere").problem(404, "not_found");
    let reply = server.post("/checkmate/stats", "{}");
    reply.problem(405, "method_not_allowed");
    assert_eq!(reply.header("allow"), Some("GET, HEAD"));
    assert_eq!(server.send("HEAD", "/healthz", &[], "").status, 200);
}

#[test]
fn metrics_never_take_a_label_from_a_request() {
    let server = Server::start(&[]);
    server.get("/healthz");
    server.get("/private-1");
    server.get("/private-2");
    let requests = |labels| server.metric(&format!("checkmate_http_requests_total{{{labels}}}"));
    assert_eq!(requests(r#"route="/healthz",status="200""#), Some(1.0));
    assert_eq!(requests(r#"route="unmatched",status="404""#), Some(2.0));
    server.post("/games/private-3/offers/draw", "");
    assert_eq!(requests(r#"route="/games/{id}/offers/{offer}",status="401""#), Some(1.0));
    let latency = r#"checkmate_http_request_duration_seconds_bucket{le="+Inf",route="unmatched"}"#;
    assert_eq!(server.metric(latency), Some(2.0));
    assert_eq!(server.metric("checkmate_store_up"), Some(1.0));
    assert!(!server.get("/metrics").text.contains("private"));
}

#[test]
fn a_json_log_names_each_request_by_the_id_in_its_response() {
    let mut server = Server::start(&["--log-format", "json", "--log-requests"]);
    let id = server.get("/healthz?token=hunter2").header("x-request-id").unwrap().to_owned();
    let line: Value = serde_json::from_str(&server.await_log(&id)).unwrap();
    assert_eq!((&line["request_id"], &line["path"]), (&json!(id), &json!("/healthz")));
    assert_eq!(line["status"], 200);

    server.stop();
    assert!(server.log().lines().all(|line| serde_json::from_str::<Value>(line).is_ok()));
    assert!(!server.log().contains("hunter2"));
}

#[test]
fn by_default_only_refusals_are_logged() {
    let server = Server::start(&[]);
    server.send("GET", "/healthz", &[("x-request-id", "quiet-1")], "");
    server.send("GET", "/nowhere", &[("x-request-id", "refused-1")], "");
    assert!(server.await_log("refused-1").contains("not_found"));
    server.send("POST", "/checkmate/detector", &[("x-request-id", "refused-2")], "");
    assert!(server.await_log("refused-2").contains("malformed_request"));
    assert!(!server.log().contains("quiet-1"));
}

#[test]
fn a_request_id_that_could_forge_a_log_line_is_replaced() {
    let server = Server::start(&[]);
    for forged in ["a\" status=200", &"a".repeat(65)] {
        let reply = server.send("GET", "/healthz", &[("x-request-id", forged)], "");
        assert_eq!(reply.header("x-request-id").unwrap().len(), 16);
    }
}
