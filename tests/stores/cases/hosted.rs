//! Hosted games on several servers, through the real binary.

use std::io::{BufRead, BufReader, Write};
use std::thread;

use serde_json::{Value, json};

use super::{delete, read, write_game};
use crate::common::{Reply, Server, eventually};
use crate::rig::{Link, Proxy, Rig};

const OPENING: [&str; 6] = ["e2e4", "e7e5", "g1f3", "b8c6", "f1b5", "a7a6"];

pub fn two_servers_serve_one_game(rig: &Rig) {
    let servers = [rig.serve(), rig.serve()];
    let mut game = Game::create(&servers[0]);
    for (ply, uci) in ["f2f3", "e7e5", "g2g4", "d8h4"].into_iter().enumerate() {
        let answer = game.play(&servers[ply % 2], uci);
        // The other has the game in its cache, one move behind.
        assert_eq!(game.read(&servers[1 - ply % 2])["fen"], answer["fen"]);
    }
    assert_eq!(game.read(&servers[0])["result"], "0-1");
}

pub fn another_server_replays_drops_and_their_undo(rig: &Rig) {
    let servers = [rig.serve(), rig.serve()];
    let mut game = Game::create_with(&servers[0], r#"{"variant": "crazyhouse"}"#);
    for uci in ["e2e4", "d7d5", "e4d5", "d8d5", "P@e4", "P@e3"] {
        game.play(&servers[0], uci);
    }
    for (seat, action) in [(1, "offers/undo"), (0, "offers/undo/accept")] {
        let path = format!("{}/{action}", game.path);
        answered(|| servers[0].post_as(&game.tokens[seat], &path, "")).expect(200);
    }
    let replayed = game.read(&servers[1]);
    assert_eq!(replayed["fen"], "rnb1kbnr/ppp1pppp/8/3q4/4P3/8/PPPP1PPP/RNBQKBNR[p] b KQkq - 0 3");
}

pub fn another_server_replays_a_withdrawn_request_and_a_cancellation(rig: &Rig) {
    let servers = [rig.serve(), rig.serve()];
    let mut game = Game::create_with(&servers[0], "{}");
    game.play(&servers[0], "e2e4");
    for (seat, action) in [(0, "offers/undo"), (0, "offers/undo/withdraw"), (1, "cancel")] {
        let path = format!("{}/{action}", game.path);
        answered(|| servers[0].post_as(&game.tokens[seat], &path, "")).expect(200);
    }
    let replayed = game.read(&servers[1]);
    assert_eq!((&replayed["version"], &replayed["cancelled_by"]), (&5.into(), &"black".into()));
}

pub fn one_of_two_racing_moves_wins(rig: &Rig) {
    let servers = [rig.serve(), rig.serve()];
    let mut game = Game::create(&servers[0]);
    for rivals in [["a2a3", "h2h3"], ["a7a6", "h7h6"], ["d2d3", "e2e3"], ["d7d6", "e7e6"]] {
        let replies = thread::scope(|scope| {
            let (game, servers) = (&game, &servers);
            let racers =
                [0, 1].map(|at| scope.spawn(move || game.insist(&servers[at], rivals[at])));
            racers.map(|racer| racer.join().unwrap())
        });
        let winner = usize::from(replies[0].status != 200);
        replies[1 - winner].problem(409, "stale_version");
        game.note(&replies[winner].expect(200));
        assert_eq!(moves(&game.read(&servers[1 - winner])).last(), Some(&rivals[winner]));
    }
    assert_eq!(game.ply, 4);
}

pub fn answered_moves_survive_kill_9(rig: &Rig) {
    let (mut doomed, survivor) = (rig.serve(), rig.serve());
    let mut games: Vec<_> = (0..6).map(|_| Game::create(&doomed)).collect();
    let play_all = |games: &mut [Game], server: &Server, moves: &[&str]| {
        thread::scope(|scope| {
            for game in games {
                scope.spawn(move || moves.iter().for_each(|uci| drop(game.play(server, uci))));
            }
        });
    };
    play_all(&mut games, &doomed, &OPENING[..3]);
    doomed.kill();
    play_all(&mut games, &survivor, &OPENING[3..]);
    drop(survivor);
    doomed.restart();
    for game in games {
        let game = game.read(&doomed);
        assert_eq!(moves(&game), OPENING);
        let last = &game["moves"][5];
        assert!(
            ["kind", "played_at", "clock_ms"].iter().all(|field| !last[field].is_null()),
            "{last}"
        );
    }
}

pub fn a_watcher_sees_moves_made_on_another_server(rig: &Rig) {
    let (players, watchers) = (rig.serve(), rig.serve());
    let mut game = Game::create(&players);
    game.read(&watchers);
    let mut messages = game.watch(&watchers);
    for uci in &OPENING[..3] {
        game.play(&players, uci);
        let message = messages.next().unwrap();
        assert_eq!(message["version"], game.version);
        assert!(message.to_string().contains(uci), "{message}");
    }
}

pub fn a_restore_corrupts_no_game(rig: &Rig) {
    let (servers, store) = ([rig.serve(), rig.serve()], rig.open());
    let mut game = Game::create(&servers[0]);
    OPENING[..4].iter().for_each(|uci| drop(game.play(&servers[0], uci)));
    let id = game.path.strip_prefix("/games/").unwrap().to_owned();
    let backup = read(&*store, &id, 0);
    delete(&*store, &id);
    write_game(&*store, &id, &backup[..3]);

    game.note(&game.read(&servers[1]));
    ["d2d4", "e5d4"].into_iter().for_each(|uci| drop(game.play(&servers[1], uci)));
    game.insist(&servers[0], "f3e5").problem(422, "illegal_move");
    assert_eq!(moves(&game.play(&servers[0], "d1d4")), ["e2e4", "e7e5", "d2d4", "e5d4", "d1d4"]);
}

pub fn a_move_refused_in_an_outage_can_be_repeated(rig: &Rig) {
    let proxy = Proxy::plain(rig);
    let (server, watchers) = (rig.serve_at(&proxy.url), rig.serve());
    let mut game = Game::create(&server);
    let mut messages = game.watch(&watchers);
    // The append waits in the proxy, and may land after its 503.
    proxy.set(Link::Frozen);
    game.send(&server, "e2e4").problem(503, "store_unavailable");
    proxy.set(Link::Up);
    for _ in 0..2 {
        assert_eq!(moves(&game.insist(&server, "e2e4").expect(200)), ["e2e4"]);
    }
    assert_eq!(messages.next().unwrap()["new_moves"][0]["uci"], "e2e4");
    game.play(&server, "e2e4");
    assert_eq!(moves(&game.play(&server, "e7e5")), OPENING[..2]);
}

pub fn what_the_arbiter_does_holds_on_every_server(rig: &Rig) {
    let (here, there) = (rig.serve(), rig.serve());
    let mut game = Game::create(&there);
    let step_in = |game: &Game, action: &str, body: Value| {
        let path = format!("{}/{action}", game.path);
        answered(|| here.post_as(&game.arbiter, &path, body.to_string())).expect(200)
    };
    // Each time, the other server's copy is out of date, and no watcher refreshes it.
    let token = step_in(&game, "tokens/white", json!({}))["token"].take();
    game.insist(&there, "e2e4").problem(403, "wrong_token");
    game.tokens[0] = token.as_str().unwrap().into();
    game.tokens[1] = step_in(&game, "tokens/black", json!({}))["token"].as_str().unwrap().into();
    let body = r#"{"move": "e5"}"#;
    let early = answered(|| there.post_as(&game.tokens[1], &format!("{}/moves", game.path), body));
    early.problem(409, "not_your_turn");
    game.note(&game.read(&there));
    game.play(&there, "e2e4");

    let (mut messages, note) = (game.watch(&there), "Zoë's \"flag\"; -- $set");
    step_in(
        &game,
        "adjudicate",
        json!({"result": "1/2-1/2", "note": note, "version": game.version}),
    );
    assert_eq!(messages.next().unwrap()["note"], note);
    let read = game.read(&here);
    assert_eq!([&read["status"], &read["result"], &read["note"]], ["adjudicated", "1/2-1/2", note]);

    let bearer = format!("Bearer {}", game.arbiter);
    let deleted = answered(|| here.send("DELETE", &game.path, &[("authorization", &bearer)], ""));
    // A 404 follows a 503 whose deletion took effect.
    assert!([204, 404].contains(&deleted.status), "{deleted:?}");
    assert_eq!(messages.next(), None);
    answered(|| there.get(&game.path)).problem(404, "not_found");
}

/// A game as its players and its arbiter know it.
struct Game {
    path: String,
    tokens: [String; 2],
    arbiter: String,
    version: u64,
    ply: usize,
}

impl Game {
    fn create(server: &Server) -> Self {
        Self::create_with(server, r#"{"time_control": "3600+5"}"#)
    }

    fn create_with(server: &Server, request: &str) -> Self {
        let created = answered(|| server.post("/games", request)).expect(201);
        let mut game = Self {
            path: format!("/games/{}", created["game"]["id"].as_str().unwrap()),
            tokens: ["white", "black"].map(|seat| created["tokens"][seat].as_str().unwrap().into()),
            arbiter: created["tokens"]["arbiter"].as_str().unwrap().into(),
            version: 0,
            ply: 0,
        };
        game.note(&created["game"]);
        game
    }

    fn note(&mut self, game: &Value) {
        (self.version, self.ply) = (game["version"].as_u64().unwrap(), moves(game).len());
    }

    fn send(&self, server: &Server, uci: &str) -> Reply {
        let body = json!({"move": uci, "version": self.version}).to_string();
        server.post_as(&self.tokens[self.ply % 2], &format!("{}/moves", self.path), body)
    }

    fn insist(&self, server: &Server, uci: &str) -> Reply {
        answered(|| self.send(server, uci))
    }

    fn play(&mut self, server: &Server, uci: &str) -> Value {
        let game = self.insist(server, uci).expect(200);
        self.note(&game);
        game
    }

    /// The messages that follow the state.
    fn watch(&self, server: &Server) -> impl Iterator<Item = Value> + use<> {
        let mut stream = server.connect();
        // HTTP/1.0, so that the events come without chunk lengths between them.
        write!(stream, "GET {}/events HTTP/1.0\r\n\r\n", self.path).unwrap();
        let mut messages = BufReader::new(stream).lines().filter_map(|line| {
            Some(serde_json::from_str::<Value>(line.unwrap().strip_prefix("data:")?).unwrap())
        });
        assert_eq!(messages.next().unwrap()["type"], "state");
        messages
    }

    fn read(&self, server: &Server) -> Value {
        answered(|| server.get(&self.path)).expect(200)
    }
}

/// Asks again after a 503, as a client should.
fn answered(ask: impl Fn() -> Reply) -> Reply {
    eventually("the store answers", || Some(ask()).filter(|reply| reply.status != 503))
}

fn moves(game: &Value) -> Vec<&str> {
    game["moves"].as_array().unwrap().iter().map(|played| played["uci"].as_str().unwrap()).collect()
}
