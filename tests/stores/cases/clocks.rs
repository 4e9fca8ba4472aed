//! Time in which nobody could move is on nobody's clock.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::command;
use super::failures::serve_freezable;
use crate::common::{self, Reply, Server, eventually};
use crate::rig::Rig;

const CLOCK_SECONDS: u64 = 8;

/// A game in which White's clock has started.
struct Timed {
    path: String,
    tokens: Value,
}

impl Timed {
    fn on(server: &Server) -> Self {
        let terms = json!({"time_control": format!("{CLOCK_SECONDS}s")}).to_string();
        let mut created = answered(|| server.post("/games", &terms)).expect(201);
        let path = format!("/games/{}", created["game"]["id"].as_str().unwrap());
        let game = Self { path, tokens: created["tokens"].take() };
        answered(|| game.play(server, "white", "e4", 1)).expect(200);
        answered(|| game.play(server, "black", "e5", 2)).expect(200);
        game
    }

    fn play(&self, server: &Server, side: &str, text: &str, version: u32) -> Reply {
        let (token, body) =
            (self.tokens[side].as_str().unwrap(), json!({"move": text, "version": version}));
        server.post_as(token, &format!("{}/moves", self.path), body.to_string())
    }

    /// White's move is taken, at the version that White last saw, and then Black's clock runs out.
    fn goes_on(&self, server: &Server) {
        assert_eq!(answered(|| self.play(server, "white", "Nf3", 3)).expect(200)["over"], false);
        self.ends(server, "1-0");
    }

    fn ends(&self, server: &Server, result: &str) {
        let over =
            || Some(answered(|| server.get(&self.path)).json()).filter(|it| it["over"] == true);
        let game = eventually("a flag falls", over);
        assert_eq!((&game["status"], &game["result"]), (&json!("timeout"), &json!(result)));
    }
}

fn answered(request: impl Fn() -> Reply) -> Reply {
    eventually("the store answers", || Some(request()).filter(|reply| reply.status != 503))
}

fn outlast_the_clock() {
    thread::sleep(Duration::from_secs(CLOCK_SECONDS + 1));
}

pub fn an_outage_of_the_store_is_not_charged(rig: &Rig) {
    let (server, freezer) = serve_freezable(rig);
    let game = Timed::on(&server);
    freezer.during(rig, outlast_the_clock);
    game.goes_on(&server);
}

pub fn time_without_any_server_is_not_charged_and_time_with_one_is(rig: &Rig) {
    let mut server = rig.serve();
    let game = Timed::on(&server);
    server.kill();
    outlast_the_clock();
    let listed = command(rig, &["games", "--json"]);
    assert_eq!(listed[0]["status"], "active");
    server.restart();
    let other = rig.serve();
    game.goes_on(&other);

    let game = Timed::on(&server);
    server.kill();
    game.ends(&other, "0-1");
}

pub fn time_between_a_backup_and_its_restore_is_not_charged(rig: &Rig) {
    let folder = TempDir::new().unwrap();
    let (backup, source) = (folder.path().join("backup.jsonl"), Server::start(&[]));
    let (game, target) = (Timed::on(&source), rig.serve());
    let mut export = common::checkmate();
    export.args(["store", "export", "--out"]).arg(&backup).env("XDG_DATA_HOME", source.data.path());
    assert_eq!(common::finish(&mut export, b"").code, 0);
    outlast_the_clock();
    let store = ["--store", rig.url(), "--namespace", &rig.namespace];
    assert_eq!(
        common::run(&[&["store", "import", backup.to_str().unwrap()], &store[..]].concat()).code,
        0
    );
    game.goes_on(&target);
}
