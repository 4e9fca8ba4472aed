//! Remembers what a search has learnt about positions, in bounded memory.
//!
//! An entry holds its whole position and not a hash of it, so a collision costs time but cannot give
//! a wrong answer.

use crate::pieces::PieceSet;
use crate::{Color, Position, Variant};

/// A position without its move counters. Four boards spell each square's role in binary.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PositionKey<V> {
    roles: [u64; 4],
    white: u64,
    /// The castling rooks of each side, the file of a double step, and the turn.
    rights: [u8; 4],
    variant: V,
}

impl<V: Variant> PositionKey<V> {
    #[inline(always)]
    pub fn of(position: &Position<V>) -> Self {
        let placement = position.placement();
        let mut roles = [0; 4];
        for (code, kind) in (1..).zip(V::Pieces::KINDS) {
            for (bit, board) in roles.iter_mut().enumerate() {
                *board |= placement.by_role(kind.role).when(code >> bit & 1 == 1).0;
            }
        }
        let [first_rank, .., last_rank] = position.castling_rooks().0.to_le_bytes();
        Self {
            roles,
            white: placement.by_color(Color::White).0,
            rights: [first_rank, last_rank, position.double_step_file, position.turn() as u8],
            variant: position.variant(),
        }
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        let mix = |a: u64, b: u64| {
            let product =
                u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd1b5_4a32_d192_ed03);
            product as u64 ^ (product >> 64) as u64
        };
        let [a, b, c, d] = self.roles;
        let rights = u64::from(u32::from_le_bytes(self.rights));
        mix(mix(a, b) ^ d ^ rights, mix(c, self.white))
    }
}

/// What a table keeps about a position.
pub(super) trait Note: Copy {
    /// How much work it saves. A full table forgets the half that is worth least.
    fn worth(&self) -> u8;
}

/// Notes in the order of their arrival, and an index to them. Both grow as they are needed.
pub(super) struct Table<V, N> {
    entries: Vec<(PositionKey<V>, N)>,
    /// Open addressing. A slot holds an entry's number from 1, under a few bits of its hash, so a
    /// position that is absent seldom touches an entry.
    slots: Vec<u32>,
    most_entries: usize,
}

const NUMBER: u32 = (1 << 25) - 1;

impl<V: Variant, N: Note> Table<V, N> {
    pub fn new(most_bytes: usize) -> Self {
        let bytes_each = size_of::<(PositionKey<V>, N)>() + 4 * size_of::<u32>();
        let most_entries = (most_bytes / bytes_each).clamp(1, NUMBER as usize);
        Self { entries: Vec::new(), slots: vec![0; 64], most_entries }
    }

    #[inline(always)]
    pub fn recall(&self, identity: &PositionKey<V>) -> Option<N> {
        self.find(identity).ok().map(|index| self.entries[index].1)
    }

    #[inline]
    pub fn remember(&mut self, identity: PositionKey<V>, note: N) {
        if self.entries.len() == self.most_entries {
            self.forget_half();
        } else if 2 * self.entries.len() >= self.slots.len() {
            self.index(2 * self.slots.len());
        }
        match self.find(&identity) {
            Ok(index) => self.entries[index].1 = note,
            Err((slot, tag)) => {
                self.entries.push((identity, note));
                self.slots[slot] = tag | self.entries.len() as u32;
            }
        }
    }

    /// The entry's index, or else a vacant slot and the tag to put in it.
    #[inline(always)]
    fn find(&self, identity: &PositionKey<V>) -> Result<usize, (usize, u32)> {
        let (mut slot, tag) = self.home(identity);
        while self.slots[slot] != 0 {
            let index = (self.slots[slot] & NUMBER) as usize - 1;
            if self.slots[slot] & !NUMBER == tag && self.entries[index].0 == *identity {
                return Ok(index);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        Err((slot, tag))
    }

    #[inline(always)]
    fn home(&self, identity: &PositionKey<V>) -> (usize, u32) {
        let hash = identity.hash();
        (hash as usize & (self.slots.len() - 1), (hash >> 32) as u32 & !NUMBER)
    }

    #[cold]
    fn forget_half(&mut self) {
        let mut quotas = [0_usize; 256];
        self.entries.iter().for_each(|(_, note)| quotas[usize::from(note.worth())] += 1);
        let mut to_forget = self.entries.len().div_ceil(2);
        for quota in &mut quotas {
            *quota = to_forget.min(*quota);
            to_forget -= *quota;
        }
        // Among equals the oldest go.
        self.entries.retain(|(_, note)| {
            let quota = &mut quotas[usize::from(note.worth())];
            quota.checked_sub(1).map(|left| *quota = left).is_none()
        });
        self.index(self.slots.len());
    }

    #[cold]
    fn index(&mut self, slots: usize) {
        self.slots.clear();
        self.slots.resize(slots, 0);
        for (number, (identity, _)) in (1..).zip(&self.entries) {
            let (mut slot, tag) = self.home(identity);
            while self.slots[slot] != 0 {
                slot = (slot + 1) & (slots - 1);
            }
            self.slots[slot] = tag | number;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variants::Standard;

    impl Note for u8 {
        fn worth(&self) -> u8 {
            *self
        }
    }

    fn identities() -> Vec<PositionKey<Standard>> {
        let mut fens = vec!["r3k2r/8/8/3pP3/8/8/8/R3K2R w - d6".to_owned()];
        for turn in ["w", "b"] {
            for rights in ["-", "K", "Q", "k", "q", "KQ", "kq", "Kq", "Qk", "KQkq"] {
                fens.push(format!("r3k2r/8/8/3pP3/8/8/8/R3K2R {turn} {rights} -"));
            }
        }
        fens.extend("1pnbrqPNBRQ".chars().map(|piece| format!("k7/8/8/8/8/3{piece}4/8/7K w")));
        fens.iter().map(|fen| PositionKey::of(&fen.parse().unwrap())).collect()
    }

    #[test]
    fn positions_that_differ_in_anything_have_their_own_notes() {
        let mut table = Table::new(1 << 20);
        (0_u8..).zip(identities()).for_each(|(note, identity)| table.remember(identity, note));
        assert!((0..).zip(identities()).all(|(note, each)| table.recall(&each) == Some(note)));
    }

    #[test]
    fn a_full_table_keeps_what_is_worth_most() {
        let (mut table, identities) = (Table::new(600), identities());
        for (note, &identity) in (0..=u8::MAX).rev().zip(&identities) {
            table.remember(identity, note);
            assert!(table.entries.len() < 10);
        }
        assert_eq!(table.recall(&identities[0]), Some(u8::MAX));
        assert_eq!(table.recall(&identities[10]), None);
    }
}
