//! Each limit has its setting, and a clear refusal.

use serde_json::json;

use crate::client::{BLACK, Game, WHITE};
use crate::common::{Server, eventually};

#[test]
fn a_full_server_has_room_again_when_a_game_ends() {
    let server = Server::with_config(&[], "games.max_games = 2");
    let [first, second] = [(); 2].map(|()| Game::create(&server, json!({})));
    let refused = server.post("/games", "");
    assert!(refused.problem(503, "at_capacity")["detail"].as_str().unwrap().contains("2 games"));
    assert!(refused.header("retry-after").is_some());
    second.play("e4");
    first.play("f3 e5 g4 Qh4");
    Game::create(&server, json!({}));
    assert_eq!(first.get()["result"], "0-1");
}

#[test]
fn games_in_memory_are_limited_until_they_expire() {
    let full = Server::with_config(&["--store", "memory"], "games.max_games_in_memory = 1");
    Game::create(&full, json!({})).play("f3 e5 g4 Qh4");
    full.post("/games", "").problem(503, "at_capacity");

    let server = Server::with_config(
        &["--store", "memory"],
        "[games]\nmax_games_in_memory = 1\nretention_seconds = 0.2",
    );
    let game = Game::create(&server, json!({}));
    eventually("there is room", || (server.post("/games", "").status == 201).then_some(()));
    server.get(&game.path).problem(404, "not_found");
}

#[test]
fn watchers_are_limited() {
    let server = Server::with_config(&[], "games.max_watchers = 1");
    let game = Game::create(&server, json!({}));
    let watcher = game.socket();
    server.get(&format!("{}/events", game.path)).problem(503, "at_capacity");
    drop(watcher);
    eventually("it has gone", || (server.metric("checkmate_watchers")? == 0.0).then_some(()));
    assert_eq!(game.events(None).next().unwrap()["type"], "state");
}

#[test]
fn a_game_at_its_longest_can_only_be_ended() {
    let server = Server::with_config(&[], "games.max_changes = 3");
    let game = Game::create(&server, json!({}));
    game.play("e4 e5");
    game.post(WHITE, "moves", json!({"move": "Nf3"})).problem(413, "too_large");
    game.act(BLACK, "offers/undo").problem(413, "too_large");
    assert_eq!(game.act(WHITE, "resign").expect(200)["over"], true);
}

#[test]
fn names_and_engine_searches_are_limited() {
    let settings = "games.max_name_length = 3\nengines = { max_searches = 1, think_seconds = 600 }";
    let server = Server::with_config(&[], settings);
    server.post("/games", r#"{"white": {"name": "Anne"}}"#).problem(400, "malformed_request");
    let against_engine = json!({"white": {"engine": {"level": 8}}, "black": {"name": "Zoë"}});
    let game = Game::create(&server, against_engine.clone());
    server.post("/games", against_engine.to_string()).problem(503, "at_capacity");
    Game::create(&server, json!({})).play("e4");

    game.act(BLACK, "resign").expect(200);
    let searches = || server.metric("checkmate_engine_searches");
    eventually("the search is called off", || (searches()? == 0.0).then_some(()));
}

#[test]
fn an_idle_game_leaves_the_cache_and_comes_back_whole() {
    let server = Server::with_config(&[], "games.cache_seconds = 0.1");
    let [idle, watched] = [(); 2].map(|()| Game::create(&server, json!({})));
    let mut events = watched.events(Some("1"));
    idle.play("e4 e5");
    idle.act(BLACK, "offers/undo").expect(200);
    idle.act(WHITE, "offers/undo/accept").expect(200);
    let before = idle.act(WHITE, "offers/redo").expect(200);
    eventually("one has left", || (server.metric("checkmate_games")? == 1.0).then_some(()));
    assert_eq!(idle.get(), before);
    assert_eq!(idle.act(BLACK, "offers/redo/accept").expect(200)["ply"], 2);
    watched.play("d4");
    assert_eq!(events.next().unwrap()["type"], "moved");
}
