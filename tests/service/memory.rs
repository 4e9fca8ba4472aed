//! Whatever clients send or leave unread, the server stays within its budget and serves the others.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::bodies::head;
use crate::client::Game;
use crate::common::{Server, eventually};
use crate::detector::{BATCH, DETECTOR, SCHOLARS_MATE};
use crate::wire::{open, reply};

/// The stated 256 MiB, with room for a program that is not optimised.
const MOST_MEGABYTES: usize = 350;
const MANY_MOVES: &str = "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1\n";

/// No deadline ends a transfer for us.
fn server() -> Server {
    rlimit::increase_nofile_limit(20_000).unwrap();
    let toml = "http = { body_seconds = 600, idle_seconds = 600 }\npool.threads = 2\nsolver.queue_seconds = 600";
    Server::with_config(&["--store", "memory"], toml)
}

fn peak_megabytes(server: &Server) -> usize {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.pid())).unwrap();
    let line = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap() >> 10
}

#[track_caller]
fn assert_peak_under(server: &Server, megabytes: usize) {
    let peak = peak_megabytes(server);
    assert!(peak < megabytes, "{peak} MiB");
}

/// The server may close a connection before it has taken everything.
fn crowd(server: &Server, count: usize, bytes: impl AsRef<[u8]>) -> Vec<TcpStream> {
    let send = |_| {
        let mut stream = server.connect();
        let _ = stream.write_all(bytes.as_ref());
        stream
    };
    (0..count).map(send).collect()
}

fn answered(server: &Server, route: &str, status: u16) -> f64 {
    let series = format!(r#"checkmate_http_requests_total{{route="{route}",status="{status}"}}"#);
    server.metric(&series).unwrap_or_default()
}

/// A batch of one board, padded to `bytes`.
fn padded_board(bytes: usize) -> String {
    let line = " ".repeat(1023) + "\n";
    format!("{SCHOLARS_MATE}\n{}", line.repeat(bytes >> 10))
}

#[test]
fn half_sent_bodies_stay_within_the_budget() {
    let server = server();
    let _crowd = crowd(&server, 2500, head(DETECTOR, 262_000) + &" ".repeat(250_000));
    eventually("most have been refused", || {
        (answered(&server, DETECTOR, 503) > 1900.0).then_some(())
    });
    server.post(DETECTOR, SCHOLARS_MATE).expect(200);
    assert_peak_under(&server, MOST_MEGABYTES);
}

#[test]
fn long_heads_and_queries_stay_within_the_budget_and_give_way() {
    let half_a_head = format!("GET /healthz HTTP/1.1\r\nCookie: {}", "a".repeat(60_000));
    let many_parameters = head(&format!("{DETECTOR}?{}", "a&".repeat(30_000)), 100);
    for (count, bytes) in [(6000, half_a_head), (500, many_parameters)] {
        let server = server();
        let _crowd = crowd(&server, count, bytes);
        eventually("a large batch is taken", || {
            (server.post(BATCH, padded_board(1 << 20)).status == 200).then_some(())
        });
        assert_peak_under(&server, MOST_MEGABYTES);
    }
}

#[test]
fn stalled_uploads_give_way_to_one_that_moves() {
    let server = server();
    let stalled = crowd(&server, 8, head(BATCH, 32 << 20) + &" ".repeat(31 << 20));
    server.post(BATCH, padded_board(20 << 20)).expect(200);
    let problem = reply(&stalled[0]).problem(503, "at_capacity");
    assert!(problem["detail"].as_str().unwrap().contains("slowly"), "{problem}");
    assert_peak_under(&server, MOST_MEGABYTES);
}

#[test]
fn a_trickle_keeps_no_large_upload_alive() {
    let server = server();
    let uploads = crowd(&server, 4, head(BATCH, 32 << 20) + &" ".repeat(31 << 20));
    thread::scope(|scope| {
        let batch = scope.spawn(|| server.post(BATCH, padded_board(20 << 20)).expect(200));
        while !batch.is_finished() {
            uploads.iter().for_each(|mut stream| _ = stream.write_all(&[b' '; 1024]));
            thread::sleep(Duration::from_millis(20));
        }
    });
}

#[test]
fn a_slow_upload_is_left_alone_while_there_is_room() {
    let (server, body) = (server(), padded_board(8 << 20));
    let (early, late) = body.split_at(4 << 20);
    let mut stream = open(&server, head(BATCH, body.len()) + early);
    thread::sleep(Duration::from_secs(2));
    server.post(BATCH, &body).expect(200);
    stream.write_all(late.as_bytes()).unwrap();
    reply(&stream).expect(200);
}

#[test]
fn unread_trees_stay_within_the_budget_and_give_way() {
    let (server, pgn) = (server(), format!("1. e4 {}*", "(d4)".repeat(99_000)));
    let _unread = crowd(&server, 12, head("/pgn?game=1", pgn.len()) + &pgn);
    let done = || answered(&server, "/pgn", 200) + answered(&server, "/pgn", 503);
    eventually("each has its answer", || (done() == 12.0).then_some(()));
    let archive = server.post("/pgn?game=1", &pgn).expect(200);
    assert_eq!(archive["games"][0]["nodes"].as_array().unwrap().len(), 99_002);
    assert_peak_under(&server, MOST_MEGABYTES);
}

#[test]
fn a_long_answer_to_positions_is_whole_and_never_held() {
    let server = server();
    let alone = server.post("/positions", json!({"fen": MANY_MOVES.trim()}).to_string()).text;
    let results = server.post("/positions/batch", MANY_MOVES.repeat(10_000)).text;
    assert!(results == format!(r#"{{"results":[{}]}}"#, vec![alone; 10_000].join(",")));
    assert!(results.len() > 140 << 20);
    assert_peak_under(&server, 120);
}

#[test]
fn a_batch_whose_answer_could_never_fit_is_refused_and_not_counted() {
    let server = server();
    let piece = r#"{"type":"pawn","color":"white","position":{"row":9,"column":"a"}}"#;
    let board = format!("{{\"pieces\":[{}]}}\n", vec![piece; 3900].join(","));
    let problem = server.post(BATCH, board.repeat(125)).problem(413, "too_large");
    assert!(problem["detail"].as_str().unwrap().contains("64 MiB"), "{problem}");
    assert_eq!(server.get("/checkmate/stats").expect(200)["invalid_boards"], 0);
}

#[test]
fn json_that_is_all_brackets_is_refused_unread() {
    let server = server();
    let body = format!("[{}0]", r#"{"":0},"#.repeat(290_000));
    server.post("/positions/batch", body).problem(413, "too_large");
    assert_peak_under(&server, 120);
}

#[test]
fn a_long_game_comes_in_fragments_so_that_its_socket_keeps_no_copy() {
    let server = server();
    let game = Game::create(&server, json!({}));
    // A walk without mates or captures, which is too short for the rules to end it.
    let (mut state, mut random) = (game.get(), fastrand::Rng::with_seed(1));
    while state["ply"].as_u64() < Some(140) {
        let side = usize::from(state["turn"] == "black");
        let moves =
            state["legal_moves"].as_array().unwrap().iter().map(|it| it["san"].as_str().unwrap());
        let moves: Vec<_> = moves.filter(|san| !san.ends_with('#')).collect();
        let quiet: Vec<_> = moves.iter().filter(|san| !san.contains('x')).collect();
        let chosen = random.choice(quiet).unwrap_or(&moves[0]);
        state = game.post(side, "moves", json!({"move": chosen})).expect(200);
    }
    assert_eq!(game.socket().receive()["game"], state);

    let request = format!(
        "GET {}/socket HTTP/1.1\r\nConnection: keep-alive, Upgrade\r\nUpgrade: websocket\r\n\
         Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n",
        game.path
    );
    let mut socket = open(&server, request);
    assert_eq!(reply(&socket).header("sec-websocket-accept"), Some("s3pPLMBiTxaQ9kYGzzhZRbK+xOo="));
    let mut frame = [0; 4];
    socket.read_exact(&mut frame).unwrap();
    assert_eq!(frame, [0x01, 126, 0x40, 0], "the first 16 KiB of a text, with more to come");
}
