//! The contract of `StatisticsStore`.

use std::thread;

use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::statistics::{MOST_WRITERS, WriterId, WriterRecord, merged};
use checkmate_ports::{Day, DayRange};
use checkmate_store_kit::deadline::now_ms;

use super::{days, mates, save, save_all, save_on, tally, totals, writer};
use crate::rig::{Rig, block_on, patiently};

pub fn totals_are_the_sum_of_every_writer(rig: &Rig) {
    let (one, other) = (rig.open(), rig.open());
    assert_eq!(one.name(), rig.kind.to_string());
    block_on(patiently(async || one.ping().await));
    assert_eq!(totals(&*one), Tally::default());

    save(&*one, 1, Tally::default());
    save(&*one, 1, tally(3));
    assert_eq!(totals(&*other), tally(3));
    // Past 32 bits, and past where Lua would print an exponent.
    save(&*other, u128::MAX, tally(100_000_000_000_001));
    assert_eq!(totals(&*one), tally(100_000_000_000_004));
}

pub fn a_repeated_or_late_write_changes_nothing(rig: &Rig) {
    let store = rig.open();
    for scale in [2, 2, 10, 9, 2, 10] {
        save(&*store, 7, tally(scale));
    }
    save(&*rig.open(), 7, mates(1));
    assert_eq!(totals(&*store), tally(10));
}

pub fn concurrent_writers_lose_nothing(rig: &Rig) {
    let stores = [rig.open(), rig.open()];
    // Two threads race on each writer, as a slow write does with the one after it.
    thread::scope(|scope| {
        for (writer, store) in
            (0..4).flat_map(|writer| stores.each_ref().map(|store| (writer, store)))
        {
            scope.spawn(move || (1..=20).for_each(|scale| save(&**store, writer, tally(scale))));
        }
    });
    assert_eq!(totals(&*stores[0]), tally(4 * 20));
}

pub fn a_day_is_the_sum_of_its_writers(rig: &Rig) {
    let (one, other) = (rig.open(), rig.open());
    let day = |text: &str| text.parse::<Day>().unwrap();
    let range = |from, to| DayRange::new(Some(day(from)), Some(day(to))).unwrap();
    let today = Day::at(now_ms());
    assert_eq!(days(&*one, DayRange::ALL), []);
    save(&*one, 1, tally(1000));
    for scale in [2, 5, 5, 3] {
        save_on(&*one, "2023-12-31", 2, tally(scale));
    }
    save_on(&*other, "2023-12-31", 3, tally(10));
    save_on(&*other, "2024-01-01", 4, mates(1));
    save_on(&*one, &today.to_string(), 5, tally(100));

    let old = [(day("2023-12-31"), tally(15)), (day("2024-01-01"), mates(1))];
    assert_eq!(days(&*other, DayRange::ALL), [old[0], old[1], (today, tally(100))]);
    assert_eq!(days(&*other, range("2023-12-31", "2024-01-01")), old);
    assert_eq!(days(&*other, range("2024-01-01", "2024-01-01")), old[1..]);
    assert_eq!(days(&*other, range("2020-01-01", "2023-12-30")), []);

    // A count that was held for long reaches a day that has been read already.
    save_on(&*one, "2023-12-31", 2, tally(6));
    save_on(&*one, &today.to_string(), 5, tally(200));
    let mut all = tally(1216);
    all += mates(1);
    assert_eq!(days(&*other, range("2023-01-01", "2023-12-31")), [(old[0].0, tally(16))]);
    assert_eq!(totals(&*other), all);
}

pub fn a_running_writer_is_in_every_read_whether_it_ends_or_is_killed(rig: &Rig) {
    let (reader, today) = (rig.open(), Day::at(now_ms()));
    for (id, ends) in [(1, true), (2, false)] {
        let (store, before) = (rig.open(), 5 * (id as u64 - 1));
        for scale in 1..=5 {
            save_on(&*store, &today.to_string(), id, tally(scale));
            assert_eq!(totals(&*reader), tally(before + scale));
            assert_eq!(days(&*reader, DayRange::ALL), [(today, tally(before + scale))]);
            assert_eq!(
                block_on(patiently(async || reader.saved(WriterId(id)).await)),
                tally(scale)
            );
        }
        if ends {
            block_on(store.close()).unwrap();
        }
    }
    // As the next process does with what they held.
    (1..=2).for_each(|id| save_on(&*reader, &today.to_string(), id, tally(6)));
    assert_eq!(totals(&*reader), tally(12));
}

pub fn a_writer_that_comes_again_on_another_day_counts_on_its_first(rig: &Rig) {
    let (store, [first, next]) = (rig.open(), ["2024-12-31", "2025-01-01"]);
    save_on(&*store, first, u128::MAX, mates(1));
    save_all(
        &*rig.open(),
        &[writer(1, Some(next), mates(10)), writer(u128::MAX, Some(next), mates(1))],
    );
    let expected =
        [(first, 1), (next, 10)].map(|(day, count)| (day.parse().unwrap(), mates(count)));
    assert_eq!((totals(&*store), days(&*store, DayRange::ALL)), (mates(11), expected.into()));
}

pub fn servers_that_race_with_the_same_requests_count_each_once(rig: &Rig) {
    let stores = [rig.open(), rig.open(), rig.open()];
    thread::scope(|scope| {
        for ((store, day), seed) in
            stores.iter().zip(["2024-12-31", "2025-01-01", "2025-01-01"]).zip(0..)
        {
            let mut ids = Vec::from_iter(0..300);
            fastrand::Rng::with_seed(seed).shuffle(&mut ids);
            scope.spawn(move || {
                for ids in ids.chunks(20) {
                    save_all(
                        &**store,
                        &merged(ids.iter().map(|&id| writer(id, Some(day), mates(1)))),
                    );
                }
            });
        }
    });
    let by_day = days(&*stores[0], DayRange::ALL).iter().map(|(_, sum)| sum.boards()).sum();
    assert_eq!((totals(&*stores[0]), by_day), (mates(300), 300));
}

pub fn ten_thousand_writers_are_summed(rig: &Rig) {
    let store = rig.open();
    let day = |id| Day::at(1_700_000_000_000 + (id as i64 / 25) * 86_400_000);
    let writer = |id| WriterRecord { id: WriterId(id), day: Some(day(id)), totals: mates(2) };
    Vec::from_iter((0..10_000).map(writer))
        .chunks(MOST_WRITERS)
        .for_each(|it| save_all(&*store, it));
    assert_eq!(totals(&*store), mates(20_000));
    let each_day: Vec<_> = (0..10_000).step_by(25).map(|id| (day(id), mates(50))).collect();
    assert_eq!(days(&*store, DayRange::ALL), each_day);
}
