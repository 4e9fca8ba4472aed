//! The contract of `StatisticsStore`.

use std::thread;

use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::statistics::WriterId;
use checkmate_ports::{Day, DayRange};
use checkmate_store_kit::deadline::now_ms;
use futures_util::{StreamExt, stream};

use super::{days, mates, save, save_on, tally, totals};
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

pub fn ten_thousand_writers_are_summed(rig: &Rig) {
    let store = &rig.open();
    let day = |writer| Day::at(1_700_000_000_000 + (writer as i64 / 25) * 86_400_000);
    block_on(stream::iter(0..10_000).for_each_concurrent(16, |writer| {
        patiently(async move || store.save(WriterId(writer), Some(day(writer)), &mates(2)).await)
    }));
    assert_eq!(totals(&**store), mates(20_000));
    let each_day: Vec<_> = (0..10_000).step_by(25).map(|writer| (day(writer), mates(50))).collect();
    assert_eq!(days(&**store, DayRange::ALL), each_day);
}
