//! With no setting, one client cannot fill a server that a network can reach.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::client::Game;
use crate::common::{Reply, Server, eventually};
use crate::guarded;

const PROXY: &str = "access.trusted_proxies = ['127.0.0.1']";
const OTHER: [(&str, &str); 1] = [("x-forwarded-for", "192.0.2.1")];
/// Each game between engines stays at its first move.
const SLOW_ENGINES: &str = "engines.think_seconds = 600\npool.threads = 1";
const MATED: &str = r#"{"fen": "R6k/8/7K/8/8/8/8/8 b"}"#;

fn server(address: &str, toml: &str) -> Server {
    let mut server = Server::with_config(&["--store", "memory", "--listen", address], toml);
    server.address = server.address.replace("0.0.0.0", "127.0.0.1");
    server
}

fn between_engines() -> Value {
    json!({"white": {"engine": {"level": 8}}, "black": {"engine": {"level": 8}}})
}

/// How many such games one client gets, and the refusal of the next.
fn create_until_refused(server: &Server, body: &str) -> (usize, Reply) {
    let replies = (0..5000).map(|count| (count, server.post("/games", body)));
    replies.into_iter().find(|(_, reply)| reply.status != 201).expect("a refusal")
}

fn status(stream: &TcpStream) -> String {
    BufReader::new(stream).lines().next().unwrap().unwrap()[9..12].to_owned()
}

#[test]
fn the_defaults_hold_on_a_network_or_behind_a_proxy_unless_turned_off() {
    for (address, toml, status) in [
        ("0.0.0.0:0", "", 429),
        ("127.0.0.1:0", PROXY, 429),
        ("127.0.0.1:0", "access.default_limits = true", 429),
        ("127.0.0.1:0", "", 201),
        ("0.0.0.0:0", "access.default_limits = false", 201),
        ("0.0.0.0:0", "access.engine_games_per_client = 25", 201),
    ] {
        let server = server(address, &format!("{SLOW_ENGINES}\n{toml}"));
        (0..24).for_each(|_| _ = Game::create(&server, between_engines()));
        let next = server.post("/games", between_engines().to_string());
        assert_eq!(next.status, status, "{address} {toml}");
    }
}

#[test]
fn only_a_thinking_engine_counts_and_only_against_its_client() {
    let toml = format!("{SLOW_ENGINES}\n{PROXY}\naccess.engine_games_per_client = 2");
    let server = server("127.0.0.1:0", &toml);
    for _ in 0..3 {
        Game::create(&server, json!({"black": {"engine": {}}}));
        Game::create(&server, json!({"white": {"engine": {"level": 1}}})).await_field("ply", 1);
    }
    let body = between_engines().to_string();
    let first = server.post("/games", &body).expect(201);
    let (more, refused) = create_until_refused(&server, &body);
    refused.problem(429, "rate_limited");
    assert_eq!(more, 1);
    Game::create(&server, json!({}));
    server.send("POST", "/games", &OTHER, &body).expect(201);

    let abort = format!("{}/abort", Game::from_answer(&server, &first).path);
    server.post_as(first["tokens"]["arbiter"].as_str().unwrap(), &abort, "").expect(200);
    assert_eq!(create_until_refused(&server, &body).0, 1);
}

#[test]
fn neither_empty_games_nor_finished_ones_fill_the_server() {
    // A slow machine earns a few more games while it creates the others.
    for (body, expected, words) in [("", 1000..1001, "unfinished"), (MATED, 2000..2500, "an hour")]
    {
        let server = server("127.0.0.1:0", PROXY);
        let (count, refused) = create_until_refused(&server, body);
        let problem = refused.problem(429, "rate_limited");
        assert!(
            expected.contains(&count) && problem.to_string().contains(words),
            "{count} {problem}"
        );
        server.send("POST", "/games", &OTHER, body).expect(201);
    }
}

#[test]
fn a_crowd_of_searches_leaves_a_thread_to_the_next_client() {
    let toml = format!(
        "{PROXY}\naccess.threads_per_client = 1\npool.threads = 2\nsolver.queue_seconds = 600"
    );
    let server = server("127.0.0.1:0", &toml);
    let hard = r#"{"fen": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", "max_moves": 20, "seconds": 60}"#;
    let head = format!("POST /checkmate/solver HTTP/1.1\r\nContent-Length: {}", hard.len());
    let crowd: Vec<_> = (0..70).map(|_| server.connect()).collect();
    crowd.iter().for_each(|mut stream| write!(stream, "{head}\r\n\r\n{hard}").unwrap());
    let refused = r#"checkmate_http_requests_total{route="/checkmate/solver",status="429"}"#;
    eventually("all but 48 are refused", || (server.metric(refused)? == 22.0).then_some(()));

    let easy = r#"{"fen": "7k/8/6K1/8/8/8/8/R7 w", "max_moves": 1}"#;
    assert_eq!(server.send("POST", "/checkmate/solver", &OTHER, easy).expect(200)["mate_in"], 1);
    drop(crowd);
    eventually("it has room again", || {
        (server.post("/checkmate/solver", easy).status == 200).then_some(())
    });
}

#[test]
fn an_address_has_only_so_many_connections_unless_it_is_a_proxy() {
    for (proxy, third) in [("", "429"), ("trusted_proxies = ['127.0.0.1']", "200")] {
        let (server, ..) = guarded(&format!("connections_per_client = 2\n{proxy}"));
        let streams = [(); 3].map(|()| {
            let mut stream = server.connect();
            stream.write_all(b"GET /healthz HTTP/1.1\r\n\r\n").unwrap();
            stream
        });
        assert_eq!(streams.each_ref().map(status), ["200", "200", third]);
        drop(streams);
        eventually("a place is free", || (server.get("/healthz").status == 200).then_some(()));
    }
}

#[test]
fn a_refused_board_is_logged_with_its_client() {
    let server = server("0.0.0.0:0", "");
    server.post("/checkmate/detector", "").problem(400, "malformed_request");
    assert!(server.await_log("malformed_request").contains(r#"client="127.0.0.1""#));
}
