//! When each move was played and what its player's clock showed, in about five bytes a move.
//!
//! A server holds many games, and plain numbers would outweigh everything else in one. So each is
//! kept as its difference from the one before, in as few bytes as that needs.

/// The times after some number of plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Times {
    pub played_at_ms: i64,
    /// The clock of the side that has just moved.
    pub mover_ms: i64,
    pub opponent_ms: i64,
}

impl Times {
    fn then(self, played_at_ms: i64, mover_ms: i64) -> Self {
        Self { played_at_ms, mover_ms, opponent_ms: self.mover_ms }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Timesheet {
    bytes: Vec<u8>,
    plies: usize,
}

/// Two numbers of ten bytes at most.
const LONGEST_ENTRY: usize = 20;

impl Timesheet {
    /// Writes down the move after `ply` others, which left the times `before`, and forgets any
    /// that were taken back.
    pub(super) fn write(&mut self, ply: usize, before: Times, played_at_ms: i64, mover_ms: i64) {
        if ply < self.plies {
            let mut rest = self.bytes.iter();
            (0..2 * ply).for_each(|_| _ = take(&mut rest));
            self.bytes.truncate(self.bytes.len() - rest.len());
        }
        if self.bytes.capacity() - self.bytes.len() < LONGEST_ENTRY {
            self.bytes.reserve_exact((2 * LONGEST_ENTRY).max(self.bytes.len() / 8));
        }
        self.put(played_at_ms - before.played_at_ms);
        self.put(mover_ms - before.opponent_ms);
        self.plies = ply + 1;
    }

    /// `start`, then the times after each move, those taken back included.
    pub(super) fn read(&self, start: Times) -> impl Iterator<Item = Times> + '_ {
        let mut rest = self.bytes.iter();
        std::iter::successors(Some(start), move |before| {
            let played_at_ms = before.played_at_ms + take(&mut rest)?;
            Some(before.then(played_at_ms, before.opponent_ms + take(&mut rest)?))
        })
    }

    /// Seven bits a byte, with the sign in the lowest.
    fn put(&mut self, number: i64) {
        let mut bits = ((number << 1) ^ (number >> 63)) as u64;
        while bits >= 0x80 {
            self.bytes.push(bits as u8 | 0x80);
            bits >>= 7;
        }
        self.bytes.push(bits as u8);
    }
}

fn take(bytes: &mut std::slice::Iter<'_, u8>) -> Option<i64> {
    let mut bits = 0;
    for (place, byte) in bytes.enumerate() {
        bits |= u64::from(byte & 0x7f) << (7 * place);
        if byte & 0x80 == 0 {
            return Some((bits >> 1) as i64 ^ -((bits & 1) as i64));
        }
    }
    None
}
