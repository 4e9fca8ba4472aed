//! Clients that have finished sending, and clients that have gone.

use std::io::{BufRead, BufReader, Read};
use std::net::{Shutdown, TcpStream};

use serde_json::json;

use crate::bodies::head;
use crate::client::Game;
use crate::common::{Server, eventually};
use crate::detector::{BATCH, DETECTOR, SCHOLARS_MATE};
use crate::wire::{HEALTH, assert_closed, open, reply};

const SOLVER: &str = "/checkmate/solver";
const PATIENT: &str = "[solver]\nmax_seconds = 600\n[http]\nidle_seconds = 600";

fn post(path: &str, body: &str) -> String {
    head(path, body.len()) + body
}

/// A search that takes all of its time.
fn search(seconds: f64) -> String {
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w";
    post(SOLVER, &json!({"fen": fen, "max_moves": 20, "seconds": seconds}).to_string())
}

fn half_closed(server: &Server, request: &str) -> TcpStream {
    let stream = open(server, request);
    stream.shutdown(Shutdown::Write).unwrap();
    stream
}

fn await_metric(server: &Server, series: &str, value: f64) {
    eventually(series, || (server.metric(series) == Some(value)).then_some(()));
}

#[test]
fn a_client_that_has_finished_sending_gets_its_whole_answer() {
    let server = Server::start(&[]);
    for (request, status) in [
        (post(DETECTOR, SCHOLARS_MATE), 200),
        (post(BATCH, SCHOLARS_MATE), 200),
        (post("/games", "{}"), 201),
        ("GET /checkmate/stats HTTP/1.1\r\n\r\n".to_owned(), 200),
        // These are slow enough for their first bytes to be sent early.
        (search(1.5), 200),
        (search(0.5).replace("HTTP/1.1", "HTTP/1.0"), 200),
    ] {
        let mut answer = String::new();
        half_closed(&server, &request).read_to_string(&mut answer).unwrap();
        let version = &request[request.find("HTTP/").unwrap()..][..8];
        assert!(answer.starts_with(&format!("{version} {status} ")), "{answer}");
        assert!(answer.ends_with('}'), "{answer}");
    }
    assert_eq!(server.get("/checkmate/stats").expect(200)["win_distribution"]["white"], 2);
    assert!(!server.log().contains("abandoned"));
}

#[test]
fn it_gets_each_answer_to_requests_that_it_sent_together() {
    let server = Server::start(&[]);
    let stream = half_closed(&server, &[HEALTH, &search(0.5), HEALTH].concat());
    assert_eq!(reply(&stream).expect(200)["status"], "ok");
    assert_eq!(reply(&stream).expect(200)["result"], "undecided");
    assert_eq!(reply(&stream).expect(200)["status"], "ok");
    assert_closed(&stream);
}

#[test]
fn an_abandoned_request_is_stopped_logged_and_measured() {
    let server = Server::with_config(&[], PATIENT);
    let series = format!(r#"checkmate_http_requests_total{{route="{SOLVER}",status="499"}}"#);
    drop(open(&server, search(600.0).replace("Host", "X-Request-Id: gone\r\nHost")));
    await_metric(&server, &series, 1.0);
    let line = server.await_log("gone");
    assert!(line.contains("status=499") && line.contains("abandoned"), "{line}");

    // This one first only stops sending, and is found to be still there.
    let mut late = half_closed(&server, &search(600.0));
    late.read_exact(&mut [0]).unwrap();
    drop(late);
    await_metric(&server, &series, 2.0);
    let timed = format!(r#"checkmate_http_request_duration_seconds_count{{route="{SOLVER}"}}"#);
    assert_eq!(server.metric(&timed), Some(2.0));
}

#[test]
fn a_watcher_that_has_finished_sending_goes_on_watching_until_it_leaves() {
    let server = Server::with_config(&[], PATIENT);
    let game = Game::create(&server, json!({}));
    let stream = half_closed(&server, &format!("GET {}/events HTTP/1.1\r\n\r\n", game.path));
    let mut lines = BufReader::new(stream).lines().map(Result::unwrap);
    assert!(lines.any(|line| line == ":"));
    game.play("e4");
    assert!(lines.any(|line| line.contains(r#""type":"moved""#)));
    assert_eq!(server.metric("checkmate_watchers"), Some(1.0));
    drop(lines);
    await_metric(&server, "checkmate_watchers", 0.0);
}
