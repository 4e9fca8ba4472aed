//! The contract of `GameLog`.

use std::collections::HashMap;
use std::thread;

use checkmate_memory::MemoryStore;
use checkmate_ports::outbound::Store;
use checkmate_ports::outbound::game_log::{Append, Changes, EventId, FeedCursor};

use super::{append, created, delete, end, full_game, moved, read, write_game};
use crate::common::eventually;
use crate::rig::{Rig, block_on, patiently};

pub fn every_field_of_an_event_comes_back(rig: &Rig) {
    let (one, other) = (rig.open(), rig.open());
    let (full, bare) = (full_game(), [created(0)]);
    write_game(&*one, "Game1", &full);
    write_game(&*one, "game1", &bare);
    assert_eq!(read(&*other, "Game1", 0), full);
    assert_eq!(read(&*other, "Game1", 2), full[2..]);
    assert_eq!(read(&*other, "game1", 0), bare);
    for (game, from) in [("Game1", 3), ("Game1", u32::MAX), ("Game", 0)] {
        assert_eq!(read(&*other, game, from), []);
    }
}

pub fn an_append_must_name_the_last_event(rig: &Rig) {
    let (store, events) = (rig.open(), full_game());
    write_game(&*store, "g", &events);
    // A repeat knows its own event, however many have followed it.
    write_game(&*store, "g", &events);
    let (next, token) = (moved("g1f3", 5), events[2].token);
    assert_eq!(append(&*store, "g", None, &created(5)), Append::Conflict);
    assert_eq!(
        append(&*store, "g", end(&events[..1]), &moved("e2e4", events[1].at_ms)),
        Append::Conflict
    );
    assert_eq!(append(&*store, "unknown", end(&events[..1]), &next), Append::Conflict);
    assert_eq!(read(&*store, "unknown", 0), []);

    let after = |sequence, token| append(&*store, "g", Some(EventId { sequence, token }), &next);
    // The tokens are as close as 64 bits allow, which a floating-point comparison would miss.
    for (sequence, token) in
        [(2, token + 1), (2, events[1].token), (1, events[1].token), (3, token)]
    {
        assert_eq!(after(sequence, token), Append::Conflict);
    }
    assert_eq!(read(&*store, "g", 0), events);
    assert_eq!([after(2, token), after(2, token)], [Append::Stored; 2]);
    assert_eq!(read(&*store, "g", 3), [next]);
}

pub fn a_move_at_expiry_either_saves_its_game_or_is_refused(rig: &Rig) {
    let (player, tidier) = (rig.open(), rig.open());
    let delete = |game: &str| block_on(patiently(async || tidier.delete_if_idle(game, 200).await));
    write_game(&*player, "young", &[created(100), moved("e2e4", 200)]);
    write_game(&*player, "old", &[created(100), moved("e2e4", 199)]);
    assert_eq!(["young", "old", "old"].map(delete), [false, true, false]);

    for game in (0..40).map(|number| format!("g{number}")) {
        let first = [created(100)];
        write_game(&*player, &game, &first);
        let appended = thread::scope(|scope| {
            scope.spawn(|| delete(&game));
            append(&*player, &game, end(&first), &moved("e2e4", 300))
        });
        let kept = read(&*player, &game, 0).len();
        assert_eq!(kept, if appended == Append::Stored { 2 } else { 0 });
    }
}

pub fn one_of_many_racing_appends_wins(rig: &Rig) {
    let stores = [rig.open(), rig.open()];
    let mut winners = Vec::new();
    for sequence in 0..10 {
        let after = end(&winners);
        let racer = |number: usize| {
            let mut event = if sequence == 0 { created(0) } else { moved("e2e4", 1) };
            event.setup.iter_mut().for_each(|setup| setup.white.name = Some(number.to_string()));
            (append(&*stores[number % 2], "g", after, &event) == Append::Stored).then_some(event)
        };
        thread::scope(|scope| {
            let racers: Vec<_> = (0..6).map(|number| scope.spawn(move || racer(number))).collect();
            winners.extend(racers.into_iter().filter_map(|racer| racer.join().unwrap()));
        });
        assert_eq!(winners.len(), sequence + 1);
    }
    assert_eq!(read(&*stores[0], "g", 0), winners);
}

pub fn the_feed_reports_every_change_and_no_idle_game(rig: &Rig) {
    let (writer, watcher) = (&rig.open(), rig.open());
    let events = &[created(0), moved("e2e4", 1), moved("e7e5", 2), moved("g1f3", 3)];
    let start = changes(&*watcher, None);
    assert_eq!((start.games.len(), start.complete), (0, true));

    let (mut cursor, mut heard) = (start.cursor, HashMap::new());
    let mut listen = || {
        let reading = changes(&*watcher, Some(&cursor));
        assert!(reading.complete);
        for (game, length) in &reading.games {
            heard
                .entry(game.clone())
                .and_modify(|most| *most = *length.max(most))
                .or_insert(*length);
        }
        cursor = reading.cursor;
        reading.games
    };
    let games = ["a", "b", "c", "d", "e", "f"];
    thread::scope(|scope| {
        let writers = games.map(|game| scope.spawn(move || write_game(&**writer, game, events)));
        while !writers.iter().all(|writer| writer.is_finished()) {
            listen();
        }
    });
    eventually("the feed falls silent", || listen().is_empty().then_some(()));
    assert_eq!(append(&**writer, "c", end(events), &moved("b8c6", 4)), Append::Stored);
    assert_eq!(listen(), [("c".to_owned(), 5)]);
    assert_eq!(heard, games.map(|game| (game.to_owned(), if game == "c" { 5 } else { 4 })).into());
}

pub fn overflowing_feed() {
    let store = MemoryStore::new();
    let start = changes(&store, None).cursor;
    (0..20_000).for_each(|game| write_game(&store, &game.to_string(), &[created(0)]));
    let late = changes(&store, Some(&start));
    assert!(!late.complete);
    assert!(changes(&store, Some(&late.cursor)).complete);
}

pub fn idle_games_can_be_found_and_deleted(rig: &Rig) {
    let store = rig.open();
    let idle = |before_ms, limit| {
        let mut games = block_on(patiently(async || store.idle_games(before_ms, limit).await));
        games.sort();
        games
    };
    let revived = [created(100), moved("e2e4", 900)];
    let old = [created(100), moved("e2e4", 150), moved("e7e5", 200)];
    write_game(&*store, "old", &old);
    write_game(&*store, "older", &[created(50)]);
    write_game(&*store, "revived", &revived);
    assert_eq!(idle(200, 10), ["older"]);
    assert_eq!(idle(201, 2), ["old", "older"]);
    assert_eq!(
        (idle(201, 1).len(), idle(201, 0).len(), idle(i64::MAX, usize::MAX).len()),
        (1, 0, 3)
    );

    for game in ["old", "old", "unknown"] {
        delete(&*store, game);
    }
    assert_eq!(idle(201, 10), ["older"]);
    // A server that still has it in its cache must not bring half of it back.
    assert_eq!(append(&*store, "old", end(&old), &moved("g1f3", 300)), Append::Conflict);
    assert_eq!((read(&*store, "old", 0), read(&*store, "old", 1)), (vec![], vec![]));
    assert_eq!(read(&*store, "revived", 0), revived);
}

pub fn a_long_game_is_read_whole(rig: &Rig) {
    let store = rig.open();
    let events: Vec<_> =
        [created(0)].into_iter().chain((1..300).map(|at| moved("g1f3", at))).collect();
    write_game(&*store, "g", &events);
    assert_eq!(read(&*store, "g", 0), events);
    assert_eq!(read(&*store, "g", 99), events[99..]);
}

pub fn changes(store: &dyn Store, cursor: Option<&FeedCursor>) -> Changes {
    block_on(patiently(async || store.changes(cursor).await))
}
