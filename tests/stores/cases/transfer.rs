//! Backups and moves.

use std::collections::BTreeMap;
use std::sync::Arc;

use checkmate_application::transfer::TransferService;
use checkmate_memory::MemoryStore;
use checkmate_ports::DayRange;
use checkmate_ports::inbound::transfer::{Imported, Transfer};
use checkmate_ports::outbound::Store;
use futures_util::TryStreamExt;
use serde_json::json;
use tempfile::TempDir;

use super::{
    append, command, created, days, end, full_game, judge_until_stored, moved, read, save, save_on,
    tally, totals, write_game,
};
use crate::common::{self, Finished, Server};
use crate::probe;
use crate::rig::{Rig, block_on};
use crate::system_time::SystemTime;

fn copy(from: &Arc<dyn Store>, to: &Arc<dyn Store>) -> Imported {
    let [from, to] =
        [from, to].map(|store| TransferService::new(store.clone(), Arc::new(SystemTime)));
    let add = async |mut all: Imported, records| {
        all += to.import(records).await?;
        Ok(all)
    };
    block_on(from.export().try_fold(Imported::default(), add)).unwrap()
}

pub fn a_store_comes_back_whole_and_nothing_is_overwritten(rig: &Rig) {
    let [source, back] = [(); 2].map(|()| Arc::new(MemoryStore::new()) as Arc<dyn Store>);
    // More than a page of each, and a log that takes statements of every size.
    let mut games: BTreeMap<_, _> = (0..120).map(|n| (format!("g{n}"), vec![created(n)])).collect();
    games.insert("Full".into(), full_game());
    games.get_mut("g0").unwrap().extend((1..600).map(|at_ms| moved("e2e4", at_ms)));
    games.iter().for_each(|(id, log)| write_game(&*source, id, log));
    save(&*source, u128::MAX, tally(7));
    (0..120)
        .for_each(|n| save_on(&*source, ["2024-02-29", "2025-01-01"][n % 2], n as u128, tally(1)));

    let store = rig.open();
    let first = copy(&source, &store);
    // A chunk whose reply came late is found to be there already.
    assert_eq!((first.added + first.unchanged, first.refused.len()), (121, 0));

    // Each store goes on by itself, and in one game they differ.
    let (theirs, ours) = (moved("d2d4", 200), moved("c2c4", 200));
    append(&*source, "g1", end(&games["g1"]), &theirs);
    append(&*store, "g2", end(&games["g2"]), &ours);
    append(&*source, "g3", end(&games["g3"]), &theirs);
    append(&*store, "g3", end(&games["g3"]), &ours);
    for (id, event) in [("g1", theirs), ("g2", ours.clone()), ("g3", ours)] {
        games.get_mut(id).unwrap().push(event);
    }
    save(&*source, u128::MAX, tally(8));
    save_on(&*store, "2025-01-01", 1, tally(3));
    let again = copy(&source, &store);
    assert_eq!((again.added, again.continued + again.unchanged), (0, 120));
    assert_eq!(again.refused, ["g3"]);

    assert_eq!(copy(&store, &back).added, 121);
    games.iter().for_each(|(id, log)| assert_eq!(&read(&*back, id, 0), log, "{id}"));
    assert_eq!(totals(&*back), tally(130));
    let by_day: Vec<_> = days(&*back, DayRange::ALL).into_iter().map(|day| day.1).collect();
    assert_eq!(by_day, [tally(60), tally(62)]);
}

pub fn a_game_in_play_goes_on_after_a_move_there_and_back(rig: &Rig) {
    let folder = TempDir::new().unwrap();
    let backup = folder.path().join("backup.jsonl").display().to_string();
    let sqlite = format!("sqlite://{}/other.db", folder.path().display());
    let server = rig.serve();
    let terms = json!({"time_control": "9000+1", "listed": true, "tags": {"Event": "Open"}});
    let created = server.post("/games", terms.to_string()).expect(201);
    let path = format!("/games/{}", created["game"]["id"].as_str().unwrap());
    let mut tokens = created["tokens"].clone();
    let arbiter = tokens["arbiter"].as_str().unwrap().to_owned();
    let reissued = server.post_as(&arbiter, &format!("{path}/tokens/white"), "");
    tokens["white"] = reissued.expect(200)["token"].take();
    let play = |server: &Server, side: &str, text: &str| {
        let (token, body) = (tokens[side].as_str().unwrap(), json!({"move": text}));
        server.post_as(token, &format!("{path}/moves"), body.to_string()).expect(200)
    };
    play(&server, "white", "f3");
    let before = play(&server, "black", "e5");
    let mut mates = judge_until_stored(&server);

    command(rig, &["store", "export", "--out", &backup]);
    let namespace = ["--namespace", &rig.namespace];
    let other = Server::start(&[&["--store", &sqlite], &namespace[..]].concat());
    let run = |words: &[&str]| {
        let finished = common::run(&[&["store"], words, &namespace].concat());
        assert_eq!(finished.code, 0, "{finished:?}");
    };
    run(&["import", "--store", &sqlite, &backup]);
    assert_eq!(other.get(&path).expect(200)["moves"], before["moves"]);
    play(&other, "white", "g4");
    other.post_as(&arbiter, &format!("{path}/tokens/white"), "").expect(200);
    mates += judge_until_stored(&other);

    for _ in 0..2 {
        run(&["copy", "--from", &sqlite, "--to", rig.url()]);
    }
    assert_eq!(play(&server, "black", "Qh4")["result"], "0-1");
    let listed =
        |query| server.get(&format!("/games?event=open&{query}")).expect(200)["games"].clone();
    assert_eq!(
        (listed("status=playing"), &listed("status=over")[0]["ply"]),
        (json!([]), &json!(4))
    );
    let since = server.get("/checkmate/stats?from=2020-01-01").expect(200);
    assert_eq!(since["win_distribution"]["white"], mates);
}

/// Runs `checkmate store ...` in the rig's namespace.
fn store(rig: &Rig, words: &[&str]) -> Finished {
    common::run(&[&["store"], words, &["--namespace", &rig.namespace]].concat())
}

pub fn a_deleted_game_stays_deleted_whichever_way_it_is_copied(rig: &Rig) {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let [other, restored] =
        ["other.db", "restored.db"].map(|name| format!("sqlite://{}", path(name)));
    let run = |words: &[&str]| {
        let finished = store(rig, words);
        assert_eq!(finished.code, 0, "{finished:?}");
    };
    let ids = |url: &str| -> Vec<_> {
        let listed =
            common::run(&["games", "--json", "--store", url, "--namespace", &rig.namespace]);
        listed.json_lines().iter().map(|game| game["id"].clone()).collect()
    };
    let server = rig.serve();
    let [kept, deleted] = [(); 2].map(|()| server.post("/games", "{}").expect(201));
    run(&["export", "--store", rig.url(), "--out", &path("before.jsonl")]);
    run(&["copy", "--from", rig.url(), "--to", &other]);

    let arbiter = format!("Bearer {}", deleted["tokens"]["arbiter"].as_str().unwrap());
    let game = format!("/games/{}", deleted["game"]["id"].as_str().unwrap());
    assert_eq!(server.send("DELETE", &game, &[("authorization", &arbiter)], "").status, 204);
    run(&["import", "--store", rig.url(), &path("before.jsonl")]);
    run(&["copy", "--from", &other, "--to", rig.url()]);
    run(&["copy", "--from", rig.url(), "--to", &other]);
    run(&["export", "--store", rig.url(), "--out", &path("after.jsonl")]);
    for backup in ["after.jsonl", "before.jsonl"] {
        run(&["import", "--store", &restored, &path(backup)]);
    }
    for url in [rig.url(), &other, &restored] {
        assert_eq!(ids(url), [kept["game"]["id"].clone()], "{url}");
    }
}

pub fn a_copy_onto_itself_is_refused_by_any_name(rig: &Rig) {
    rig.open();
    let sign = if rig.url().contains('?') { '&' } else { '?' };
    for alias in [rig.url(), &format!("{}{sign}durability=unchecked", rig.url())] {
        let finished = store(rig, &["copy", "--from", rig.url(), "--to", alias]);
        assert!(finished.code == 1 && finished.stderr.contains("the same store"), "{finished:?}");
    }
}

pub fn a_command_that_reads_creates_no_store(rig: &Rig) {
    let absent = format!("{}_typo", rig.namespace);
    rig.open();
    let before = probe::observe(rig).0;
    let copy = ["store", "copy", "--to", rig.url(), "--to-namespace", &rig.namespace, "--from"];
    for words in
        [&["stats", "--store"][..], &["games", "--store"], &["store", "export", "--store"], &copy]
    {
        let finished = common::run(&[words, &[rig.url(), "--namespace", &absent]].concat());
        assert_eq!((finished.code, finished.stdout.as_str()), (1, ""), "{finished:?}");
        assert!(
            finished.stderr.contains(&format!("nothing in the namespace `{absent}`")),
            "{finished:?}"
        );
    }
    assert_eq!(probe::observe(rig).0, before);
}
