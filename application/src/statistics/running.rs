//! This process's own running totals: one writer for each day.

use std::collections::VecDeque;

use checkmate_domain::tally::Tally;
use checkmate_ports::Day;
use checkmate_ports::outbound::statistics::{WriterId, WriterRecord};

/// The totals as they stood after one addition.
#[derive(Clone, Copy, Default)]
pub(super) struct Snapshot {
    /// None before the first count.
    pub writer: Option<WriterRecord>,
    /// What the process has counted, on all days.
    pub since_start: Tally,
    /// How many additions there have been.
    pub place: u64,
}

#[derive(Default)]
pub(super) struct Running {
    pub counted: Snapshot,
    pub stored: Snapshot,
    /// The last snapshot of each past day that the store still lacks, oldest first.
    past_days: VecDeque<Snapshot>,
    /// The final totals of each past day that it has, oldest first.
    stored_days: Vec<WriterRecord>,
}

impl Running {
    /// Gives the addition's place.
    pub fn count(&mut self, tally: &Tally, today: Day) -> u64 {
        let counted = &mut self.counted;
        match &mut counted.writer {
            Some(writer) if writer.day == Some(today) => writer.totals += *tally,
            _ => {
                self.past_days.extend((counted.place > self.stored.place).then_some(*counted));
                counted.writer =
                    Some(WriterRecord { id: new_id(), day: Some(today), totals: *tally });
            }
        }
        counted.since_start += *tally;
        counted.place += 1;
        counted.place
    }

    /// What the store lacks, oldest first. Days are written in order, so that a write covers every
    /// addition before its own.
    pub fn unconfirmed(&self) -> impl Iterator<Item = &Snapshot> {
        let is_behind = self.counted.place > self.stored.place;
        self.past_days.iter().chain(is_behind.then_some(&self.counted))
    }

    pub fn confirm(&mut self, written: &Snapshot) {
        let id = written.writer.map(|writer| writer.id);
        self.stored_days.extend(self.stored.writer.filter(|before| Some(before.id) != id));
        self.stored = *written;
        self.past_days.retain(|day| day.place > written.place);
    }

    /// What the store has confirmed, oldest first.
    pub fn confirmed(&self) -> impl DoubleEndedIterator<Item = WriterRecord> {
        self.stored_days.iter().copied().chain(self.stored.writer)
    }
}

fn new_id() -> WriterId {
    let mut random = [0; 16];
    getrandom::fill(&mut random).expect("the operating system provides random numbers");
    WriterId::of_process(u128::from_le_bytes(random))
}
