//! The transposition table: what a search has learned of the positions that it may meet again.

/// 4 MiB.
const MOST_ENTRIES: usize = 1 << 18;
const FEWEST_ENTRIES: usize = 1 << 8;

/// It doubles as it fills, so a search of a millisecond does not pay for the table of a long one.
pub(super) struct Table {
    entries: Vec<Transposition>,
    stored: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Transposition {
    pub zobrist: u64,
    pub score: i32,
    pub bound: Bound,
    pub depth: u8,
    /// The best move, packed; 0 if no move stood out.
    pub best: u16,
}

const _: () = assert!(size_of::<Transposition>() * MOST_ENTRIES == 4 << 20);

/// How the true score stands to an entry's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Bound {
    #[default]
    Unknown,
    AtMost,
    Exact,
    AtLeast,
}

impl Table {
    pub(super) fn new() -> Self {
        Self { entries: vec![Transposition::default(); FEWEST_ENTRIES], stored: 0 }
    }

    pub(super) fn find(&self, zobrist: u64) -> Option<Transposition> {
        Some(self.entries[self.slot(zobrist)]).filter(|entry| entry.zobrist == zobrist)
    }

    /// The newest entry wins a slot, as it is the likeliest to be asked for next.
    pub(super) fn store(&mut self, entry: Transposition) {
        self.stored += 1;
        if 4 * self.stored > self.entries.len() && self.entries.len() < MOST_ENTRIES {
            // One more bit of the hash now chooses the slot, and both choices hold the old entry.
            self.entries.extend_from_within(..);
        }
        let slot = self.slot(entry.zobrist);
        self.entries[slot] = entry;
    }

    fn slot(&self, zobrist: u64) -> usize {
        zobrist as usize & (self.entries.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_its_entries_as_it_grows_and_stops_at_its_limit() {
        let entry =
            |zobrist| Transposition { zobrist, bound: Bound::Exact, ..Transposition::default() };
        let (mut table, early) = (Table::new(), entry(u64::MAX));
        table.store(early);
        (0..MOST_ENTRIES as u64).for_each(|index| table.store(entry(2 * index)));
        assert_eq!(table.entries.capacity(), MOST_ENTRIES);
        assert_eq!(table.find(early.zobrist), Some(early));
        assert_eq!(table.find(early.zobrist >> 1), None);
    }
}
