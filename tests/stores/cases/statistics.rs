//! The contract of `StatisticsStore`.

use std::thread;

use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::store::WriterId;
use futures_util::{StreamExt, stream};

use super::{mates, save, tally, totals};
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

pub fn ten_thousand_writers_are_summed(rig: &Rig) {
    let store = &rig.open();
    block_on(stream::iter(0..10_000).for_each_concurrent(16, |writer| {
        patiently(async move || store.save(WriterId(writer), &mates(2)).await)
    }));
    assert_eq!(totals(&**store), mates(20_000));
}
