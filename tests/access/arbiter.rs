//! Adjudicating, aborting, reissuing and deleting.

use serde_json::{Value, json};

use crate::client::{BLACK, Game, WHITE, fields, follow, timeless};
use crate::common::{Reply, Server, eventually};

struct Arbitrated<'a> {
    game: Game<'a>,
    token: String,
}

impl<'a> Arbitrated<'a> {
    fn create(server: &'a Server, request: Value) -> Self {
        let created = server.post("/games", request.to_string()).expect(201);
        let token = created["tokens"]["arbiter"].as_str().unwrap().to_owned();
        Self { game: Game::from_answer(server, &created), token }
    }

    fn post(&self, action: &str, body: Value) -> Reply {
        let path = format!("{}/{action}", self.game.path);
        self.game.server.post_as(&self.token, &path, body.to_string())
    }

    fn delete(&self, token: &str) -> Reply {
        let bearer = format!("Bearer {token}");
        self.game.server.send("DELETE", &self.game.path, &[("authorization", &bearer)], "")
    }
}

#[test]
fn an_adjudication_reaches_watchers_and_the_pgn() {
    let server = Server::start(&[]);
    for (result, winner) in
        [("1-0", json!("white")), ("0-1", json!("black")), ("1/2-1/2", json!(null))]
    {
        let arbiter = Arbitrated::create(&server, json!({"time_control": "600"}));
        let mut watched = arbiter.game.play("e4 e5");
        let mut events = arbiter.game.events(Some("3"));
        let note = r#"Zoë said "no" \ left"#;
        let game = arbiter.post("adjudicate", json!({"result": result, "note": note})).expect(200);
        assert_eq!(
            fields(&game, "status result winner over ended_by_arbiter note clock/running"),
            json!(["adjudicated", result, winner, true, true, note, null])
        );
        let change = events.next().unwrap();
        assert_eq!(fields(&change, "type by"), json!(["adjudicated", "arbiter"]));
        follow(&mut watched, &change);
        // A finished game leaves the cache, so the last is read from the store.
        drop(events);
        assert_eq!([watched, arbiter.game.get()].map(timeless), [game.clone(), game].map(timeless));

        let pgn = arbiter.game.pgn().text;
        let details = r#""adjudicated by the arbiter: Zoë said \"no\" \\ left""#;
        for part in [r#"[Termination "adjudication"]"#, details, &format!("[Result \"{result}\"]")]
        {
            assert!(pgn.contains(part), "{pgn}");
        }
        arbiter.game.post(WHITE, "moves", json!({"move": "d4"})).problem(409, "game_over");
        arbiter.post("tokens/white", json!({})).problem(409, "game_over");
    }
}

#[test]
fn a_bad_or_late_ruling_changes_nothing_and_a_repeated_one_is_harmless() {
    let server = Server::start(&[]);
    let arbiter = Arbitrated::create(&server, json!({}));
    for body in [
        json!({}),
        json!({"result": "*"}),
        json!({"result": "1-0", "note": "a\nb"}),
        json!({"result": "1-0", "note": "é".repeat(201)}),
    ] {
        arbiter.post("adjudicate", body).problem(400, "malformed_request");
    }
    arbiter.game.play("e4");
    arbiter.post("abort", json!({"version": 1})).problem(409, "stale_version");
    for _ in 0..2 {
        let game = arbiter.post("adjudicate", json!({"result": "½–½", "version": 2})).expect(200);
        assert_eq!(fields(&game, "version result"), json!([3, "1/2-1/2"]));
    }
    arbiter
        .post("adjudicate", json!({"result": "1-0", "version": 2}))
        .problem(409, "stale_version");
    arbiter.post("abort", json!({})).problem(409, "game_over");
}

#[test]
fn an_abort_stops_two_engines() {
    let server = Server::with_config(&[], "engines.think_seconds = 600");
    let engine = json!({"engine": {"level": 8}});
    let arbiter = Arbitrated::create(&server, json!({"white": engine, "black": engine}));
    arbiter.post("tokens/white", json!({})).problem(400, "malformed_request");
    let game = arbiter.post("abort", json!({})).expect(200);
    assert_eq!(fields(&game, "status result ended_by_arbiter"), json!(["aborted", "*", true]));
    let searches = || server.metric("checkmate_engine_searches");
    eventually("the search is called off", || (searches()? == 0.0).then_some(()));
    assert!(arbiter.game.pgn().text.contains("aborted by the arbiter"));
}

#[test]
fn each_token_does_only_its_own_part() {
    let server = Server::start(&[]);
    let [own, other] = [(); 2].map(|()| Arbitrated::create(&server, json!({})));
    for token in [&own.game.tokens[WHITE], &other.token, &"0".repeat(32)] {
        for action in ["abort", "tokens/black"] {
            let path = format!("{}/{action}", own.game.path);
            server.post_as(token, &path, "").problem(403, "wrong_token");
            server.post(&path, "").problem(401, "missing_token");
        }
        own.delete(token).problem(403, "wrong_token");
    }
    own.post("moves", json!({"move": "e4"})).problem(403, "wrong_token");
    assert_eq!(own.game.get()["version"], 1);
}

#[test]
fn a_reissued_token_stops_working_on_an_open_socket() {
    let server = Server::start(&[]);
    let arbiter = Arbitrated::create(&server, json!({}));
    let mut game = arbiter.game.clone();
    game.play("e4");
    let mut socket = game.socket();
    socket.receive();
    socket.ask(json!({"type": "authenticate", "token": game.tokens[BLACK]}));

    let new = arbiter.post("tokens/black", json!({})).expect(200)["token"].take();
    let change = socket.receive();
    assert_eq!(fields(&change, "type by seat"), json!(["reissued", "arbiter", "black"]));
    assert!(!change.to_string().contains(new.as_str().unwrap()));
    let answer = socket.ask(json!({"type": "move", "move": "e5", "id": 1}));
    assert_eq!(answer["problem"]["code"], "wrong_token");
    game.act(BLACK, "resign").problem(403, "wrong_token");

    game.tokens[BLACK] = new.as_str().unwrap().into();
    game.post(BLACK, "moves", json!({"move": "e5", "version": 2})).problem(409, "stale_version");
    assert_eq!(game.play("e5 Nf3")["ply"], 3);
}

#[test]
fn a_deletion_ends_the_streams_and_frees_the_store() {
    let server = Server::with_config(&[], "games.max_games_in_memory = 1");
    let arbiter = Arbitrated::create(&server, json!({"listed": true}));
    let mut events = arbiter.game.events(Some("1"));
    assert_eq!(arbiter.delete(&arbiter.token).status, 204);
    assert_eq!(events.next(), None);
    server.get(&arbiter.game.path).problem(404, "not_found");
    arbiter.delete(&arbiter.token).problem(404, "not_found");
    assert_eq!(server.get("/games").expect(200)["games"], json!([]));
    Game::create(&server, json!({}));
}
