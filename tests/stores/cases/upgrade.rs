//! What earlier releases wrote, from the dumps and the backup in tests/fixtures.

use std::collections::BTreeSet;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use checkmate_ports::outbound::Store;
use checkmate_ports::outbound::catalogue::{Section, SortKey};
use checkmate_ports::outbound::game_log::EventRecord;
use checkmate_store_kit::format::{CATALOGUED_MS, REKEYED_MS};
use serde_json::{Value, json};

use super::catalogue::find_all;
use super::{append, command, delete, end, event, judge_until_stored, read, rights};
use crate::common::{self, assert_holds, eventually, timeless};
use crate::probe;
use crate::rig::{Kind, Rig, block_on, patiently};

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
    let is_found = || found(&["--status", "over", "--player", "Ann  Aero"]) == anns_finished;
    eventually("a name is found without its accents", || is_found().then_some(()));
    if format > 1 {
        let anns = &served["pages"]["/games?player=ann+%C3%A6r%C3%B8"];
        assert_holds(&get("/games?player=Ann+Aero"), anns);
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

/// The games in every section of a player or an event, or of both, newest first.
fn entered(store: &dyn Store, player: Option<&str>, event: Option<&str>) -> Vec<SortKey> {
    let mut found = Vec::new();
    for (is_listed, is_over) in [(false, false), (false, true), (true, false), (true, true)] {
        let (player, event) = (player.map(Into::into), event.map(Into::into));
        found.extend(find_all(store, &Section { is_listed, is_over, player, event }));
    }
    found.sort_by(|one, other| other.cmp(one));
    found
}

pub fn names_of_format_2_are_found_before_and_after_they_get_new_keys(rig: &Rig) {
    let of_player = rig.sibling("player");
    load(&of_player, 2);
    get_new_keys(&of_player, ["Ann Ærø", "Club night"], ["ann aero", "club night"]);

    // The same dump, in each database's spelling, with the accent in the event alone.
    let of_event = rig.sibling("event");
    let (schema, mut data) = dump(&of_event, 2);
    for name in ["Ærø", "ærø", r"\u00c6r\u00f8", r"\u00e6r\u00f8", "%C3%A6r%C3%B8"] {
        data = data.replace(name, "aero");
    }
    let data = data.replace("lub night", "lüb night").replace("lub%20night", "l%C3%BCb%20night");
    probe::load(&of_event, &format!("{schema}\n{data}"));
    get_new_keys(&of_event, ["Ann Aero", "Clüb night"], ["ann aero", "club night"]);
}

/// The player has four games, of which the newest two are of the event.
fn get_new_keys(rig: &Rig, names: [&str; 2], keys: [&str; 2]) {
    let counts = |[player, event]: [&str; 2]| {
        let words = ["games", "--json", "--player", player, "--event", event];
        [&words[..4], &words, &[&words[..2], &words[4..]].concat()].map(|it| command(rig, it).len())
    };
    assert_eq!(counts(names), [4, 2, 2]);
    let store = rig.open();
    let [player, event] = names.map(str::to_lowercase);
    let with_former_keys = || entered(&*store, Some(&player), Some(&event));
    let games = entered(&*store, Some(&player), None);
    assert_eq!(with_former_keys(), games[..2]);

    let has_rights = !matches!(rig.kind, Kind::Sqlite | Kind::Neo4j);
    let server = if has_rights { rights::account(rig).open() } else { rig.open() };
    let catch_up = || block_on(patiently(async || server.catch_up().await));
    // As if a server had been stopped just before the newest game.
    probe::set_format(rig, REKEYED_MS, games[0].as_str()[..13].parse().unwrap());
    catch_up();
    assert_eq!(with_former_keys(), games[1..2]);
    assert_eq!(counts(names), [4, 2, 2]);
    // The marker now says that all is done, so nothing is looked at again.
    catch_up();
    assert_eq!(with_former_keys(), games[1..2]);

    probe::set_format(rig, REKEYED_MS, 0);
    thread::scope(|scope| (0..3).for_each(|_| drop(scope.spawn(catch_up))));
    assert_eq!(with_former_keys(), []);
    assert_eq!(entered(&*store, Some(&player), None).is_empty(), player != keys[0]);
    assert_eq!(entered(&*store, None, Some(&event)).is_empty(), event != keys[1]);
    assert_eq!([counts(names), counts(keys)], [[4, 2, 2]; 2]);
}

pub fn a_game_that_ends_or_is_deleted_first_leaves_no_key_of_format_2(rig: &Rig) {
    load(rig, 2);
    let (store, player) = (rig.open(), Some("ann ærø"));
    let in_play = Section { is_listed: true, player: player.map(Into::into), ..Section::default() };
    let games = entered(&*store, player, None);
    assert_eq!((games.len(), &find_all(&*store, &in_play)[..]), (4, &games[1..2]));

    let log = read(&*store, games[1].game(), 0);
    let mut resigned = event("resigned", log.last().unwrap().at_ms);
    resigned = EventRecord { seat: Some("white".into()), result: Some("0-1".into()), ..resigned };
    append(&*store, games[1].game(), end(&log), &resigned);
    assert_eq!(find_all(&*store, &in_play), []);
    let over = command(rig, &["games", "--json", "--status", "over", "--player", "Ann Ærø"]);
    assert_eq!(over.len(), 4);

    games.iter().for_each(|game| delete(&*store, game.game()));
    for player in [player, Some("ann aero")] {
        for event in [None, Some("club night")] {
            assert_eq!(entered(&*store, player, event), []);
        }
    }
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
