//! Time in which nobody could move is on nobody's clock.

use std::thread;
use std::time::Duration;

use checkmate_ports::outbound::marks::MarkList;
use checkmate_store_kit::deadline;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::failures::serve_freezable;
use super::{command, created, moved, write_game};
use crate::common::{self, Reply, Server, eventually};
use crate::rig::{Rig, block_on, patiently};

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
    game.goes_on(&server);

    let other = rig.serve();
    let game = Timed::on(&server);
    server.kill();
    game.ends(&other, "0-1");
}

pub fn time_between_a_backup_and_its_restore_is_not_charged(rig: &Rig) {
    let folder = TempDir::new().unwrap();
    let (backup, source) = (folder.path().join("backup.jsonl"), Server::start(&[]));
    let (target, game) = (rig.serve(), Timed::on(&source));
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

pub fn the_stop_for_an_upgrade_is_not_charged(rig: &Rig) {
    let (store, hour_ago_ms) = (rig.open(), deadline::now_ms() - 3_600_000);
    assert_eq!(block_on(patiently(async || store.last_event_ms().await)), None);
    // As a release that left no sign of life would have it: one game in play, and one abandoned.
    for (id, at_ms) in
        [("abandoned2345678", hour_ago_ms - 120_000), ("playing234567892", hour_ago_ms)]
    {
        let mut log = [created(at_ms), moved("e2e4", at_ms), moved("e7e5", at_ms)];
        let setup = log[0].setup.as_mut().unwrap();
        setup.time_control = Some("60".into());
        (setup.white.token_hash, setup.black.token_hash) =
            (Some("00".repeat(32)), Some("11".repeat(32)));
        (log[1].seat, log[2].seat) = (Some("white".into()), Some("black".into()));
        log.iter_mut()
            .for_each(|event| (event.white_ms, event.black_ms) = (Some(60_000), Some(60_000)));
        write_game(&*store, id, &log);
    }
    assert_eq!(block_on(patiently(async || store.last_event_ms().await)), Some(hour_ago_ms));

    let moved_to = rig.sibling("moved");
    let namespaces = ["--namespace", &rig.namespace, "--to-namespace", &moved_to.namespace];
    let copy = ["store", "copy", "--from", rig.url(), "--to", rig.url()];
    assert_eq!(common::run(&[&copy[..], &namespaces].concat()).code, 0);
    for server in [rig.serve(), moved_to.serve()] {
        let status = |id| answered(|| server.get(&format!("/games/{id}"))).json()["status"].take();
        assert_eq!(status("playing234567892"), "active");
        eventually("the old flag is ruled on", || {
            (status("abandoned2345678") == "timeout").then_some(())
        });
    }
}

pub fn an_import_that_changes_no_game_gives_no_time_back(rig: &Rig) {
    let (backup, mut server) = (common::file_with(""), rig.serve());
    let (backup, game) = (backup.path().to_str().unwrap(), Timed::on(&server));
    command(rig, &["store", "export", "--out", backup]);
    let white_ms =
        |server: &Server| answered(|| server.get(&game.path)).json()["clock"]["white_ms"].as_u64();
    eventually("White has thought", || (white_ms(&server) < Some(4000)).then_some(()));
    server.kill();
    let store = ["--store", rig.url(), "--namespace", &rig.namespace];
    assert_eq!(common::run(&[&["store", "import", backup], &store[..]].concat()).code, 0);
    let store = rig.open();
    let own = MarkList::OutagesOf(game.path.trim_start_matches("/games/"));
    assert_eq!(block_on(patiently(async || store.marks(own, None).await)).items, []);
}
