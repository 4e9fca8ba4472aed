//! Watching games, and playing on a socket.

use std::thread;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use crate::client::{BLACK, Game, WHITE, fields, follow, timeless};
use crate::common::{Server, eventually};

#[test]
fn the_changes_alone_keep_a_watcher_in_step_on_both_streams() {
    let server = Server::start(&[]);
    let game = Game::create(&server, json!({"time_control": "3600+1"}));
    game.play("e4");
    let (mut events, mut socket) = (game.events(None), game.socket());
    let state = events.next().unwrap();
    assert_eq!(fields(&state, "type version"), json!(["state", 2]));
    assert_eq!(timeless(socket.receive()["game"].take()), timeless(state["game"].clone()));

    game.play("d5 exd5 Qxd5");
    for (side, action) in [
        (WHITE, "offers/undo"),
        (BLACK, "offers/undo/accept"),
        (BLACK, "offers/redo"),
        (WHITE, "offers/redo/accept"),
        (WHITE, "offers/draw"),
        (BLACK, "offers/draw/decline"),
        (BLACK, "resign"),
    ] {
        game.act(side, action).expect(200);
    }
    let (mut followed, mut kinds) = (state["game"].clone(), Vec::new());
    for change in events.take(10) {
        assert_eq!(socket.receive(), change);
        follow(&mut followed, &change);
        kinds.push(change["type"].as_str().unwrap().to_owned());
    }
    let expected = "moved moved moved offered accepted offered accepted offered declined resigned";
    assert_eq!(kinds.join(" "), expected);
    assert_eq!(timeless(followed), timeless(game.get()));
}

#[test]
fn a_stream_resumes_with_just_what_was_missed() {
    let server = Server::with_config(&[], "games.watcher_backlog = 4");
    let game = Game::create(&server, json!({"time_control": "3600"}));
    let mut live = game.events(Some("1"));
    let heard: Vec<Value> = ["e4", "e5", "Nf3", "Nc6", "Bb5"]
        .map(|text| {
            game.play(text);
            live.next().unwrap()
        })
        .into();
    let mut resumed = game.events(Some("3"));
    assert_eq!(resumed.by_ref().take(3).collect::<Vec<_>>(), heard[2..]);
    game.play("a6");
    assert_eq!(resumed.next(), live.next());

    for unusable in ["1", "0", "8", "-1", "soon"] {
        let first = game.events(Some(unusable)).next().unwrap();
        assert_eq!(fields(&first, "type version"), json!(["state", 7]), "{unusable}");
    }
}

#[test]
fn watchers_who_join_in_mid_play_miss_nothing() {
    let server = Server::start(&[]);
    let game = Game::create(&server, json!({}));
    let last = 81;
    thread::scope(|scope| {
        for _ in 0..20 {
            scope.spawn(|| {
                let mut events = game.events(None);
                let mut followed = events.next().unwrap()["game"].take();
                while followed["version"] != last {
                    follow(&mut followed, &events.next().unwrap());
                }
            });
            for _ in 0..2 {
                game.act(WHITE, "offers/draw").expect(200);
                game.act(BLACK, "offers/draw/decline").expect(200);
            }
        }
    });
    assert_eq!(game.get()["version"], last);
    eventually("the watchers have gone", || {
        (server.metric("checkmate_watchers")? == 0.0).then_some(())
    });
}

#[test]
fn a_watcher_hears_a_flag_fall_and_an_abort_with_nobody_moving() {
    let server = Server::start(&[]);
    let game = Game::create(&server, json!({"time_control": "0.3s"}));
    let mut events = game.events(None);
    game.play("e4 e5");
    assert_eq!(
        fields(&events.nth(3).unwrap(), "type by status result clock/white_ms clock/running"),
        json!(["flagged", "white", "timeout", "0-1", 0, null])
    );
    assert!(game.pgn().text.contains("[Termination \"time forfeit\"]"));

    let server = Server::with_config(&[], "games.abort_seconds = 0.3");
    let unstarted = Game::create(&server, json!({"time_control": "60"}));
    let abort = unstarted.events(Some("1")).next().unwrap();
    assert_eq!(fields(&abort, "type status result over"), json!(["aborted", "aborted", "*", true]));
}

#[test]
fn a_player_acts_on_the_socket_once_authenticated() {
    let server = Server::start(&[]);
    let game = Game::create(&server, json!({}));
    let mut socket = game.socket();
    assert_eq!(socket.receive()["type"], "state");
    let e4 = json!({"type": "move", "id": "a", "move": "e4", "version": 1});
    let mut refusal = |request: Value| socket.ask(request)["problem"]["code"].clone();
    assert_eq!(refusal(e4.clone()), "missing_token");
    assert_eq!(refusal(json!({"type": "authenticate", "token": "guess"})), "wrong_token");
    assert_eq!(refusal(json!({"type": "dance", "id": 1})), "malformed_request");
    assert_eq!(refusal(json!({"type": "move", "id": 2, "move": 4})), "malformed_request");
    assert_eq!(refusal(json!([])), "malformed_request");

    let seated = socket.ask(json!({"type": "authenticate", "token": game.tokens[WHITE]}));
    assert_eq!(seated["result"], json!({"seat": "white"}));
    assert_eq!(socket.ask(e4.clone())["result"]["version"], 2);
    assert_eq!(socket.receive()["new_moves"][0]["san"], "e4");
    assert_eq!(socket.ask(e4)["result"]["version"], 2);
    let early = socket.ask(json!({"type": "move", "id": 3, "move": "d4"}));
    assert_eq!(fields(&early, "type problem/code"), json!(["problem", "not_your_turn"]));
    socket.ask(json!({"type": "offer", "id": 4, "offer": "undo"}));
    assert_eq!(fields(&socket.receive(), "type offer by"), json!(["offered", "undo", "white"]));
    socket.ask(json!({"type": "resign", "id": 5}));
    assert_eq!(socket.receive()["result"], "0-1");

    socket.0.send(Message::text("x".repeat(5000))).unwrap();
    let Ok(Message::Close(Some(farewell))) = socket.0.read() else { panic!("it stays open") };
    assert_eq!(u16::from(farewell.code), 1009);
    server.get(&format!("{}/socket", game.path)).problem(400, "malformed_request");
}

#[cfg(unix)]
#[test]
fn a_stop_closes_the_streams() {
    let mut server = Server::with_config(&[], "http.shutdown_seconds = 600");
    let game = Game::create(&server, json!({}));
    let (events, mut socket) = (game.events(Some("1")), game.socket());
    socket.receive();
    assert!(server.stop().success());
    assert_eq!(events.count(), 0);
    assert!(socket.0.read().unwrap().is_close());
}

#[test]
fn only_a_socket_that_asks_for_heartbeats_gets_them() {
    let server = Server::start(&[]);
    let game = Game::create(&server, json!({}));
    let (mut plain, mut beating) = (game.socket(), game.socket_with("?heartbeat=true"));
    let types = [(); 3].map(|()| beating.receive()["type"].take());
    assert_eq!(types, ["state", "heartbeat", "heartbeat"]);
    game.play("e4");
    assert_eq!([(); 2].map(|()| plain.receive()["type"].take()), ["state", "moved"]);
}
