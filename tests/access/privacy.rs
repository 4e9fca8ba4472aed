//! What is private stays out of caches and of the log.

use serde_json::json;

use crate::client::{Game, WHITE};
use crate::common::Server;
use crate::guarded;

#[test]
fn no_cache_may_keep_a_private_answer() {
    let (server, _, admin) = guarded("");
    let created = server.post("/games", "");
    let game = Game::from_answer(&server, &created.expect(201));
    let path = &game.path;
    for reply in [
        created,
        server.get(path),
        game.pgn(),
        server.get(&format!("{path}/positions/0")),
        game.post(WHITE, "moves", json!({"move": "e4"})),
        game.post(WHITE, "moves", json!({"move": "d4"})),
        server.send("POST", &format!("{path}/tokens/black"), &admin.header(), ""),
        server.send("GET", "/games", &admin.header(), ""),
        server.send("GET", "/games?format=pgn", &admin.header(), ""),
        server.send("HEAD", &format!("{path}/events"), &[], ""),
        server.get("/checkmate/stats"),
        server.get("/metrics"),
    ] {
        assert_eq!(reply.header("cache-control"), Some("no-store"), "{reply:?}");
    }
    let caching = |path| server.get(path).header("cache-control").unwrap().to_owned();
    assert_eq!(["/", "/positions/diagram.svg"].map(caching), ["no-cache", "public, max-age=86400"]);
}

#[test]
fn the_log_has_no_games_id_however_a_request_is_refused() {
    let mut server = Server::start(&["--store", "memory", "--log-requests"]);
    let game = Game::create(&server, json!({}));
    let (path, id) = (&game.path, game.first["id"].as_str().unwrap().to_owned());
    game.post(WHITE, "moves", json!({"move": "e5"})).problem(422, "illegal_move");
    server.send("POST", path, &[("origin", "null")], "").problem(403, "foreign_origin");
    server.post(path, "").problem(405, "method_not_allowed");
    for mistaken in [
        format!("{path}/mvoes"),
        format!("{path}.pgn"),
        format!("{path}%20"),
        format!("/game/{id}"),
        format!("/games/{}", &id[..15]),
        format!("/games/{}", game.tokens[WHITE]),
    ] {
        server.get(&mistaken).problem(404, "not_found");
    }
    game.get();
    let token = game.tokens[WHITE].clone();
    server.stop();
    let log = server.log();
    assert!(log.contains("/games/{id}/moves") && log.contains("/games/{id}/mvoes"), "{log}");
    assert!(!log.contains(&id[..8]) && !log.contains(&token), "{log}");
}
