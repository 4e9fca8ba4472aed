//! Remembers what has been proven about positions.
//!
//! An entry holds its whole position and not a hash of it, so a collision costs time but cannot give
//! a wrong answer.

use crate::{Color, Move, Position, Role};

/// What is proven about one position, in moves left to the attacker.
#[derive(Clone, Copy)]
pub(super) struct Knowledge {
    /// The attacker cannot force mate with this many moves.
    pub too_few: u8,
    /// The attacker can with this many.
    pub enough: u8,
    /// With the attacker to move, the move that does it.
    pub best: Option<Move>,
}

impl Knowledge {
    const NONE: Self = Self { too_few: 0, enough: u8::MAX, best: None };
}

/// A position in 34 bytes. Three boards spell each square's role in binary.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Identity {
    boards: [u64; 4],
    castling_and_turn: u8,
    double_step_file: u8,
}

impl Identity {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let placement = position.placement();
        let role = |role| placement.by_role(role).0;
        let boards = [
            placement.by_color(Color::White).0,
            role(Role::PAWN) | role(Role::BISHOP) | role(Role::QUEEN),
            role(Role::KNIGHT) | role(Role::BISHOP) | role(Role::KING),
            role(Role::ROOK) | role(Role::QUEEN) | role(Role::KING),
        ];
        // The corners are bits 0 and 7 of the outer ranks, so the last rank fits in turned by two.
        let [first_rank, .., last_rank] = position.castling_rooks().0.to_le_bytes();
        let castling = first_rank | last_rank.rotate_left(2);
        let turn = position.turn().choose(0, 1 << 4);
        Self {
            boards,
            castling_and_turn: castling | turn,
            double_step_file: position.double_step_file,
        }
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        self.boards.iter().fold(self.castling_and_turn.into(), |hash: u64, board| {
            let product = u128::from(hash ^ board) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        })
    }
}

#[derive(Clone, Copy)]
struct Entry {
    identity: Identity,
    knowledge: Knowledge,
}

impl Entry {
    /// No position has an empty board.
    const VACANT: Self = Self {
        identity: Identity { boards: [0; 4], castling_and_turn: 0, double_step_file: 0 },
        knowledge: Knowledge::NONE,
    };

    /// How deep a search it saves.
    #[inline(always)]
    fn worth(&self) -> u8 {
        self.knowledge.too_few + u8::from(self.knowledge.enough != u8::MAX)
    }
}

/// Pairs of entries. The first keeps the deepest result, and the second the latest.
pub(super) struct TranspositionTable(Vec<[Entry; 2]>);

impl TranspositionTable {
    /// A table no larger than `most_bytes`, nor than a search of this length can use.
    pub fn new(max_moves: u8, most_bytes: usize) -> Self {
        let useful = 32_usize.saturating_pow(u32::from(max_moves) - 1);
        Self(vec![[Entry::VACANT; 2]; (most_bytes / size_of::<[Entry; 2]>()).clamp(1, useful)])
    }

    #[inline(always)]
    pub fn recall(&self, identity: &Identity) -> Knowledge {
        let pair = &self.0[self.index(identity)];
        pair.iter()
            .find(|entry| entry.identity == *identity)
            .map_or(Knowledge::NONE, |entry| entry.knowledge)
    }

    #[inline(always)]
    pub fn remember(&mut self, identity: Identity, knowledge: Knowledge) {
        let (index, entry) = (self.index(&identity), Entry { identity, knowledge });
        let [deepest, latest] = &mut self.0[index];
        if deepest.identity == identity {
            *deepest = entry;
        } else if entry.worth() >= deepest.worth() {
            *latest = std::mem::replace(deepest, entry);
        } else {
            *latest = entry;
        }
    }

    #[inline(always)]
    fn index(&self, identity: &Identity) -> usize {
        ((u128::from(identity.hash()) * self.0.len() as u128) >> 64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_that_differ_in_anything_have_different_identities() {
        let mut fens = vec!["r3k2r/8/8/3pP3/8/8/8/R3K2R w - d6".to_owned()];
        for turn in ["w", "b"] {
            for rights in ["-", "K", "Q", "k", "q", "KQ", "kq", "Kq", "Qk", "KQkq"] {
                fens.push(format!("r3k2r/8/8/3pP3/8/8/8/R3K2R {turn} {rights} -"));
            }
        }
        fens.extend("1pnbrqPNBRQ".chars().map(|piece| format!("k7/8/8/8/8/3{piece}4/8/7K w")));
        let identities: Vec<_> =
            fens.iter().map(|fen| Identity::of(&fen.parse().unwrap())).collect();
        for (fen, identity) in fens.iter().zip(&identities) {
            assert_eq!(identities.iter().filter(|&other| other == identity).count(), 1, "{fen}");
        }
    }
}
