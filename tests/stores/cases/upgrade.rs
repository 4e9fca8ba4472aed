//! What earlier releases wrote, from the dumps and the backup in tests/fixtures.

use std::collections::BTreeSet;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use checkmate_ports::outbound::catalogue::Section;
use checkmate_store_kit::format::CATALOGUED_MS;
use serde_json::{Value, json};

use super::{command, judge_until_stored};
use crate::common::{self, assert_holds, eventually, timeless};
use crate::probe;
use crate::rig::{Rig, block_on, patiently};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

fn fixture(path: &str) -> String {
    fs::read_to_string(format!("{FIXTURES}/{path}")).unwrap().replace('\r', "")
}

/// The statements that make an empty store, and those that fill it.
fn dump(rig: &Rig, format: u8) -> (String, String) {
    let dump = fixture(&format!("format-{format}/{}.dump", rig.kind));
    let dump = dump.replace("recorded", &rig.namespace);
    dump.split_once("\n\n").map(|(schema, data)| (schema.into(), data.into())).unwrap()
}

fn load(rig: &Rig, format: u8) {
    let (schema, data) = dump(rig, format);
    probe::load(rig, &format!("{schema}\n{data}"));
}

/// Holds the rig's store to what a release served from its `recorded` one.
fn check(rig: &Rig, format: u8, recorded: impl ToString) {
    let served = fixture(&format!("format-{format}/{}.json", recorded.to_string()));
    let store = |name: String| format!(r#""store": "{name}""#);
    let served = served.replace(&store(recorded.to_string()), &store(rig.kind.to_string()));
    let served: Value = served.parse().unwrap();
    let games = served["games"].as_array().unwrap();
    let newest = |wanted: &dyn Fn(&Value) -> bool| -> Vec<Value> {
        let games = games.iter().rev().map(|it| &it["game"]);
        games.filter(|game| wanted(game)).map(|game| game["id"].clone()).collect()
    };
    let found = |filter: &[&str]| -> Vec<Value> {
        let games = command(rig, &[&["games", "--json"], filter].concat());
        games.iter().map(|game| game["id"].clone()).collect()
    };
    let anns_finished = newest(&|game| {
        let names = format!("{} {}", game["white"]["name"], game["black"]["name"]);
        game["over"] == true && names.to_lowercase().contains("ann ærø")
    });
    assert!(anns_finished.len() >= 2);
    assert_eq!(found(&[]), newest(&|_| true));
    assert_eq!(found(&["--status", "over", "--player", "ANN ÆRØ"]), anns_finished);

    assert_holds(&command(rig, &["stats", "--json"])[0], &served["statistics"]);

    let server = rig.serve();
    let get = |path: &str| server.get(path).expect(200);
    assert_holds(&get("/checkmate/stats"), &served["statistics"]);
    // Format 1 has neither listed games nor days.
    let none = json!({"/games": {"games": []}, "/checkmate/stats?by=day": {"days": []}});
    for (path, page) in served.get("pages").unwrap_or(&none).as_object().unwrap() {
        assert_holds(&get(path), page);
    }
    for (game, tokens) in games.iter().map(|it| (&it["game"], &it["tokens"])) {
        let path = format!("/games/{}", game["id"].as_str().unwrap());
        assert_holds(&timeless(get(&path)), &common::as_stored(game.clone()));
        if game["over"] == false {
            if let Some(arbiter) = tokens["arbiter"].as_str() {
                server.post_as(arbiter, &format!("{path}/tokens/black"), "").expect(200);
            }
            let white = tokens["white"].as_str().unwrap();
            server.post_as(white, &format!("{path}/resign"), "{}").expect(200);
        }
    }
    assert_eq!(found(&["--status", "over"]), newest(&|_| true));

    let white_wins = || {
        let wins = |query| get(&format!("/checkmate/stats{query}"))["win_distribution"].take();
        ["", "?from=1970-01-01"].map(|query| wins(query)["white"].as_u64().unwrap())
    };
    let (before, mates) = (white_wins(), judge_until_stored(&server));
    assert_eq!(white_wins(), before.map(|wins| wins + mates));
}

pub fn format_1_opens_whole_after_killed_and_racing_upgrades(rig: &Rig) {
    load(rig, 1);
    for lifetime_ms in [10, 25, 60, 150] {
        let mut upgrade = common::checkmate();
        upgrade.args([
            "serve",
            "--listen",
            "127.0.0.1:0",
            "--store",
            rig.url(),
            "--namespace",
            &rig.namespace,
        ]);
        let mut upgrade = upgrade.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        thread::sleep(Duration::from_millis(lifetime_ms));
        upgrade.kill().unwrap();
        upgrade.wait().unwrap();
    }
    thread::scope(|scope| (0..3).for_each(|_| drop(scope.spawn(|| drop(rig.open())))));
    check(rig, 1, rig.kind);
}

pub fn a_server_completes_a_catalogue_that_was_left_half_way(rig: &Rig) {
    let (schema, data) = dump(rig, 1);
    // The games come after the upgrade, so that it cannot enter them.
    let (writers, data): (Vec<_>, Vec<_>) =
        data.lines().partition(|line| line.contains("_writers"));
    probe::load(rig, &Vec::from_iter(schema.lines().chain(writers)).join("\n"));
    let store = rig.open();
    probe::set_format(rig, CATALOGUED_MS, 1_700_000_000_000);
    probe::load(rig, &data.join("\n"));

    let server = rig.serve();
    let private_and_over = Section { is_over: true, ..Section::default() };
    let count = || block_on(patiently(async || store.find(&private_and_over, None, 9).await)).len();
    eventually("the finished games are entered", || (count() == 2).then_some(()));
    drop(server);
    check(rig, 1, rig.kind);
}

pub fn format_2_opens_whole(rig: &Rig) {
    load(rig, 2);
    check(rig, 2, rig.kind);
}

pub fn an_earlier_format_is_read_and_exported_as_it_is(rig: &Rig) {
    for format in [1, 2] {
        let (old, restored) =
            (rig.sibling(&format!("old{format}")), rig.sibling(&format!("new{format}")));
        load(&old, format);
        let (before, backup) = (probe::observe(&old).0, common::file_with(""));
        let backup = backup.path().to_str().unwrap();
        command(&old, &["store", "export", "--out", backup]);
        let read =
            |rig| [&["games", "--json"][..], &["stats", "--json"]].map(|words| command(rig, words));
        let [games, statistics] = read(&old);
        assert_eq!(probe::observe(&old).0, before);

        let store = ["--store", rig.url(), "--namespace", &restored.namespace];
        assert_eq!(common::run(&[&["store", "import", backup], &store[..]].concat()).code, 0);
        let [restored_games, restored_statistics] = read(&restored);
        assert_eq!((games.len(), statistics), (restored_games.len(), restored_statistics));
        check(&restored, format, rig.kind);
    }
}

pub fn a_released_backup_is_imported_whole_and_exported_again(rig: &Rig) {
    let path = "format-2/backup.jsonl";
    let store = ["--store", rig.url(), "--namespace", &rig.namespace];
    let run = |words: &[&str]| {
        let finished = common::run(&[words, &store].concat());
        assert_eq!(finished.code, 0, "{finished:?}");
        finished.stdout
    };
    run(&["store", "import", &format!("{FIXTURES}/{path}")]);
    // Each store has its own order, on which the checksum in the last line depends.
    let lines = |backup: &str| -> BTreeSet<_> {
        let lines = backup.lines().skip(1).map(|line| line.parse::<Value>().unwrap());
        let without_clock = |mut line: Value| {
            line.get_mut("game").and_then(|game| game.as_object_mut()?.remove("clock"));
            line.to_string()
        };
        lines.filter(|line| line.get("end").is_none()).map(without_clock).collect()
    };
    assert_eq!(lines(&run(&["store", "export"])), lines(&fixture(path)));
    check(rig, 2, "sqlite");
}
