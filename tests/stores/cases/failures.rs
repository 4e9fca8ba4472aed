//! Lost replies, frozen connections and restarts.

use std::sync::Arc;
use std::time::Duration;
use std::{fs, thread};

use checkmate_ports::outbound::StoreError;
use checkmate_ports::outbound::game_log::Append;
use futures_util::FutureExt;

use super::games::changes;
use super::{
    append, created, end, full_game, judge, judge_until_stored, mates, moved, read, save, tally,
    totals, white_wins, write_game, writer,
};
use crate::common::{Server, eventually};
use crate::probe;
use crate::rig::{Kind, Link, Proxy, Rig, block_on};

pub fn a_write_whose_reply_was_lost_counts_once(rig: &Rig) {
    let (direct, proxy) = (rig.open(), Proxy::plain(rig));
    let store = rig.open_at(&proxy.url);
    save(&*store, 1, tally(1));
    let witness = direct.clone();
    proxy.set(Link::LosingReply(Arc::new(move || {
        let witness = witness.clone();
        async move { witness.totals().await != Ok(tally(1)) }.boxed()
    })));
    let lost = block_on(store.save(&[writer(1, None, tally(3))]));
    assert!(matches!(lost, Err(StoreError::Unavailable(_))), "{lost:?}");
    eventually("the write has landed", || (totals(&*direct) == tally(3)).then_some(()));

    proxy.set(Link::Up);
    eventually("it can be repeated", || block_on(store.save(&[writer(1, None, tally(3))])).ok());
    assert_eq!(totals(&*direct), tally(3));
}

pub fn an_append_whose_reply_was_lost_is_stored_once(rig: &Rig) {
    let (direct, proxy) = (rig.open(), Proxy::plain(rig));
    let (store, events) = (rig.open_at(&proxy.url), full_game());
    write_game(&*store, "g", &events[..2]);
    let cursor = changes(&*direct, None).cursor;
    let witness = direct.clone();
    proxy.set(Link::LosingReply(Arc::new(move || {
        let witness = witness.clone();
        async move { witness.read("g", 2).await != Ok(vec![]) }.boxed()
    })));
    let lost = block_on(store.append("g", end(&events[..2]), &events[2]));
    assert!(matches!(lost, Err(StoreError::Unavailable(_))), "{lost:?}");
    eventually("the append has landed", || (read(&*direct, "g", 0) == events).then_some(()));

    // A server that finds its append by reading puts it in the feed, however late that is.
    eventually("it is announced", || block_on(direct.announce("g", 3)).ok());
    assert!(changes(&*direct, Some(&cursor)).games.contains(&("g".into(), 3)));

    proxy.set(Link::Up);
    let repeated = eventually("it can be repeated", || {
        block_on(store.append("g", end(&events[..2]), &events[2])).ok()
    });
    assert_eq!(repeated, Append::Stored);
    assert_eq!(read(&*direct, "g", 0), events);
    assert!(changes(&*direct, Some(&cursor)).games.contains(&("g".into(), 3)));
}

pub fn a_slow_append_still_reaches_the_feed(rig: &Rig) {
    let (watcher, proxy) = (rig.open(), Proxy::plain(rig));
    let store = rig.open_at(&proxy.url);
    let first = [created(0)];
    write_game(&*store, "g", &first);
    proxy.set(Link::Frozen);
    let cursor = thread::scope(|scope| {
        scope.spawn(|| {
            assert_eq!(append(&*store, "g", end(&first), &moved("e2e4", 1)), Append::Stored)
        });
        // Longer than any feed looks back.
        thread::sleep(Duration::from_secs(2));
        let cursor = changes(&*watcher, None).cursor;
        proxy.set(Link::Up);
        cursor
    });
    assert_eq!(changes(&*watcher, Some(&cursor)).games, [("g".to_owned(), 2)]);
}

pub fn counts_are_held_through_a_freeze_and_stored_once(rig: &Rig) {
    let (server, freezer) = serve_freezable(rig);
    let before = judge_until_stored(&server);
    freezer.during(rig, || {
        hold(&server, 50);
        server.get("/readyz").problem(503, "store_unavailable");
        server.get("/checkmate/stats").problem(503, "store_unavailable");
        assert_eq!(server.get("/healthz").status, 200);
    });
    // Nothing more is asked of the server: it stores them by itself.
    let store = rig.open();
    eventually("the held counts are stored", || {
        (totals(&*store) == mates(before + 50)).then_some(())
    });
    let after = judge_until_stored(&server);
    assert_eq!(white_wins(&server), before + 50 + after);
}

pub fn a_wiped_store_stores_nothing_more(rig: &Rig) {
    let server = rig.serve();
    judge_until_stored(&server);
    probe::wipe(rig);
    hold(&server, 3);
    server.post("/games", "{}").problem(503, "store_unavailable");
    server.get("/readyz").problem(503, "store_unavailable");
}

pub fn sigterm_stores_what_is_held(rig: &Rig) {
    let (mut server, freezer) = serve_freezable(rig);
    let before = judge_until_stored(&server);
    freezer.during(rig, || {
        hold(&server, 5);
        server.signal("TERM");
        server.await_log("stopping");
    });
    assert!(server.wait().success());
    assert_eq!(totals(&*rig.open()), mates(before + 5));
}

pub fn sigterm_logs_what_it_could_not_store(rig: &Rig) {
    let proxy = Proxy::plain(rig);
    let mut server = rig.serve_at(&proxy.url);
    let before = judge_until_stored(&server);
    proxy.set(Link::Down);
    hold(&server, 7);
    assert!(!server.stop().success());
    let lost = server.await_log("stopped, but");
    assert!(lost.contains("white=7") && lost.contains("queen=7"), "{lost}");
    assert!(!server.log().contains("knight-to-f3"));
    assert_eq!(totals(&*rig.open()), mates(before));
}

pub fn held_counts_outlive_kill_9_and_are_stored_once(rig: &Rig) {
    let (mut server, freezer) = serve_freezable(rig);
    let before = judge_until_stored(&server);
    freezer.during(rig, || {
        hold(&server, 9);
        server.signal("HUP");
        hold(&server, 1);
        server.kill();
    });
    for _ in 0..2 {
        server.restart();
        assert_eq!(white_wins(&server), before + 10);
    }
    assert!(server.stop().success());
    assert_eq!(fs::read_dir(server.data.path().join("checkmate/held")).unwrap().count(), 0);
}

pub fn an_idle_server_stores_again_what_a_restore_took(rig: &Rig) {
    let server = rig.serve();
    let sent = judge_until_stored(&server);
    probe::forget_counts(rig);
    server.await_log("has less than it confirmed");
    let store = rig.open();
    eventually("the counts are back", || (totals(&*store) == mates(sent)).then_some(()));
}

pub fn everything_survives_a_restart_of_the_database(rig: &Rig) {
    let (server, store, events) = (rig.serve(), rig.open(), full_game());
    write_game(&*store, "g", &events[..2]);
    let cursor = changes(&*store, None).cursor;
    let before = judge_until_stored(&server);
    rig.while_stopped(|| {
        hold(&server, 20);
        server.get("/readyz").problem(503, "store_unavailable");
    });
    eventually("the server is ready", || (server.get("/readyz").status == 200).then_some(()));
    assert_eq!(white_wins(&server), before + 20);

    let appended = eventually("old connections are replaced", || {
        block_on(store.append("g", end(&events[..2]), &events[2])).ok()
    });
    assert_eq!(appended, Append::Stored);
    let store = rig.open();
    assert_eq!(read(&*store, "g", 0), events);
    let feed = changes(&*store, Some(&cursor));
    assert!(!feed.complete || feed.games.contains(&("g".into(), 3)), "{feed:?}");
}

fn hold(server: &Server, boards: u64) {
    assert!((0..boards).all(|_| !judge(server)), "a count was called stored during an outage");
}

/// Makes a store hang: by freezing the proxy before it, or by locking SQLite's file.
pub(super) struct Freezer(Option<Proxy>);

pub(super) fn serve_freezable(rig: &Rig) -> (Server, Freezer) {
    let proxy = (rig.kind != Kind::Sqlite).then(|| Proxy::plain(rig));
    (rig.serve_at(proxy.as_ref().map_or(rig.url(), |proxy| &proxy.url)), Freezer(proxy))
}

impl Freezer {
    pub(super) fn during(&self, rig: &Rig, freeze: impl FnOnce()) {
        let Some(proxy) = &self.0 else { return probe::while_file_locked(rig, freeze) };
        proxy.set(Link::Frozen);
        freeze();
        proxy.set(Link::Up);
    }
}
