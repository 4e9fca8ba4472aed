//! Each limit holds one client and no other, and `Retry-After` is worth obeying.

use std::io::Write;
use std::thread::sleep;
use std::time::Duration;

use serde_json::json;

use crate::client::{Game, WHITE};
use crate::common::{Reply, Server, eventually};
use crate::guarded;

const STATS: &str = "/checkmate/stats";
/// Slow enough that no allowance comes back during a test.
const ONE_REQUEST: &str = "requests_per_second = 0.01";
const HARD: &str =
    r#"{"fen": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", "max_moves": 20, "seconds": 0.3}"#;

#[track_caller]
fn retry_after(reply: &Reply) -> u64 {
    let seconds = reply.header("retry-after").unwrap().parse().unwrap();
    assert_eq!(reply.json()["retry_after"], seconds);
    seconds
}

#[track_caller]
fn limited(reply: &Reply) -> u64 {
    reply.problem(429, "rate_limited");
    retry_after(reply)
}

#[test]
fn a_client_is_its_key_or_else_its_address() {
    let (server, client, admin) = guarded(ONE_REQUEST);
    for key in [&[][..], &client.header(), &admin.header()] {
        server.send("GET", STATS, key, "").expect(200);
        assert!((40..=100).contains(&limited(&server.send("GET", STATS, key, ""))));
    }
    for disguise in [("x-api-key", "a guess"), ("x-forwarded-for", "192.0.2.1")] {
        limited(&server.send("GET", STATS, &[disguise], ""));
    }
    for path in ["/healthz", "/readyz", "/", "/assets/js/main.js"] {
        assert_eq!(server.get(path).status, 200);
    }
}

#[test]
fn a_trusted_proxy_names_the_client() {
    let (server, ..) = guarded(&format!("{ONE_REQUEST}\ntrusted_proxies = ['127.0.0.1']"));
    let from = |sender| server.send("GET", STATS, &[("x-forwarded-for", sender)], "").status;
    let senders = [
        "192.0.2.1",
        "192.0.2.2",
        "192.0.2.3, 192.0.2.1",
        "2001:db8::1",
        "2001:db8::2",
        "2001:db8:1::1",
    ];
    assert_eq!(senders.map(from), [200, 200, 429, 200, 429, 200]);
}

#[test]
fn a_request_is_taken_once_its_wait_is_over() {
    let (server, ..) = guarded("requests_per_second = 0.5");
    let refused =
        eventually("it is refused", || Some(server.get(STATS)).filter(|it| it.status != 200));
    sleep(Duration::from_secs(limited(&refused)));
    server.get(STATS).expect(200);
}

#[test]
fn a_message_on_a_socket_is_a_request() {
    let (server, client, _) = guarded(ONE_REQUEST);
    let created = server.send("POST", "/games", &client.header(), "").expect(201);
    let mut socket = Game::from_answer(&server, &created).socket();
    socket.receive();
    let problem = socket.ask(json!({"type": "resign", "id": 7}))["problem"].take();
    assert!(problem["code"] == "rate_limited" && problem["retry_after"].is_u64(), "{problem}");
}

#[test]
fn a_game_that_ends_or_is_deleted_makes_room() {
    let (server, client, admin) = guarded("games_per_client = 2");
    server.post("/games", r#"{"variant": "checkers"}"#).problem(400, "malformed_request");
    Game::create(&server, json!({"fen": "R6k/8/7K/8/8/8/8/8 b"}));
    let [first, second] = [(); 2].map(|()| Game::create(&server, json!({})));
    // Only their expiry would help, which in memory takes a day.
    assert!((86_000..87_000).contains(&limited(&server.post("/games", ""))));
    server.send("POST", "/games", &client.header(), "").expect(201);

    first.act(WHITE, "resign").expect(200);
    Game::create(&server, json!({}));
    limited(&server.post("/games", ""));
    assert_eq!(server.send("DELETE", &second.path, &admin.header(), "").status, 204);
    Game::create(&server, json!({}));
}

#[test]
fn a_game_that_times_out_unseen_makes_room_when_promised() {
    let toml = "access.games_per_client = 1\ngames = { abort_seconds = 2, cache_seconds = 0.1 }";
    let server = Server::with_config(&[], toml);
    let create = || server.post("/games", r#"{"time_control": "60"}"#);
    let wait =
        limited(&eventually("it is refused", || Some(create()).filter(|it| it.status != 201)));
    assert!(wait <= 2, "{wait}");
    sleep(Duration::from_secs(wait));
    create().expect(201);
}

#[cfg(feature = "sql")]
#[test]
fn a_game_that_ends_on_another_server_makes_room() {
    let folder = tempfile::tempdir().unwrap();
    let store = format!("sqlite://{}/games.db", folder.path().display());
    let [here, there] =
        [(); 2].map(|()| Server::with_config(&["--store", &store], "access.games_per_client = 1"));
    let game = Game::create(&here, json!({}));
    Game { server: &there, ..game }.act(WHITE, "resign").expect(200);
    Game::create(&here, json!({}));
    limited(&here.post("/games", ""));
}

#[test]
fn a_full_server_says_when_it_will_have_room() {
    for (toml, expected) in
        [("games.max_games_in_memory = 1", 86_000..87_500), ("games.max_games = 1", 260..340)]
    {
        let server = Server::with_config(&["--store", "memory"], toml);
        Game::create(&server, json!({}));
        // The creation's own hold on the game ends just after its answer.
        let refused = eventually("it has a forecast", || {
            Some(server.post("/games", "")).filter(|it| it.header("retry-after") != Some("1"))
        });
        refused.problem(503, "at_capacity");
        assert!(expected.contains(&retry_after(&refused)), "{refused:?}");
    }
}

#[test]
fn streams_are_limited_until_one_closes() {
    let (server, client, _) = guarded("streams_per_client = 2");
    let game = Game::create(&server, json!({}));
    server.get("/games/0123456789abcdef/events").problem(404, "not_found");
    let (events, socket) = (game.events(None), game.socket());
    limited(&server.get(&format!("{}/events", game.path)));
    let export = |key: &[_]| server.send("GET", "/games?format=pgn", key, "").status;
    assert_eq!([export(&[]), export(&client.header())], [429, 200]);
    drop(events);
    eventually("the stream's place is free", || (export(&[]) == 200).then_some(()));
    drop(socket);
    eventually("both are", || (server.metric("checkmate_watchers")? == 0.0).then_some(()));
    let _both = (game.events(None), game.socket());
}

#[test]
fn analysis_time_is_limited_even_for_one_who_hangs_up() {
    let (server, client, _) = guarded("analysis_seconds_per_minute = 0.1");
    let solve = |key: &[_]| server.send("POST", "/checkmate/solver", key, HARD);
    assert_eq!(solve(&client.header()).expect(200)["result"], "undecided");
    // It took three minutes' worth, and one was its to use.
    assert!(limited(&solve(&client.header())) > 60);
    limited(&server.send("POST", "/checkmate/detector/batch", &client.header(), "[]"));
    server.send("GET", STATS, &client.header(), "").expect(200);

    let (mut impatient, long) = (server.connect(), HARD.replace("0.3", "60"));
    let head = format!("POST /checkmate/solver HTTP/1.1\r\nContent-Length: {}", long.len());
    write!(impatient, "{head}\r\n\r\n{long}").unwrap();
    sleep(Duration::from_secs(1));
    drop(impatient);
    eventually("it is charged", || (solve(&[]).status == 429).then_some(()));
    assert!(limited(&solve(&[])) > 120);
}
