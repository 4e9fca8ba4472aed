//! Guesses which move will work. A bad guess costs time and nothing else.

use super::moves::{Candidate, count_replies};
use crate::checks::CheckSquares;
use crate::cpu::Cpu;
use crate::{Move, Position, Role, Variant};

/// By origin and target: how often one side's move has worked of late, out of [`ALWAYS`].
pub(super) struct History(Box<[[i16; 64]; 64]>);

pub(super) const ALWAYS: i16 = 1024;

impl History {
    pub fn new() -> Self {
        Self(Box::new([[ALWAYS / 4; 64]; 64]))
    }

    #[inline(always)]
    pub fn note(&mut self, m: Move, worked: bool) {
        let rate = &mut self.0[m.from.index()][m.to.index()];
        *rate += (ALWAYS * i16::from(worked) - *rate) / 16;
    }

    #[inline(always)]
    pub fn rate(&self, m: Move) -> i32 {
        self.0[m.from.index()][m.to.index()].into()
    }

    /// The attacker's moves: checks, and others that leave few replies, have the smallest proofs.
    #[inline(always)]
    pub fn rate_attacks<V: Variant>(
        &self,
        cpu: impl Cpu,
        position: &Position<V>,
        moves_left: u8,
        candidates: &mut [Candidate],
    ) {
        let checks = CheckSquares::of(cpu, position);
        for Candidate { m, promise } in candidates {
            *promise = self.rate(*m) + 30 * gain(*m);
            if checks.may_check(*m) || moves_left > 2 {
                *promise += 2000 / (1 + count_replies(cpu, position, *m) as i32);
            }
        }
    }

    /// The defender's moves: a check or a capture leaves the attacker the fewest tries to refute.
    #[inline(always)]
    pub fn rate_defences<V: Variant>(
        &self,
        cpu: impl Cpu,
        position: &Position<V>,
        moves_left: u8,
        candidates: &mut [Candidate],
    ) {
        let checks = CheckSquares::of(cpu, position);
        for Candidate { m, promise } in candidates {
            *promise += self.rate(*m) + 150 * gain(*m);
            if moves_left > 1 {
                *promise -= 80 * count_replies(cpu, position, *m) as i32;
            } else if checks.may_check(*m) {
                *promise += 600;
            }
        }
    }
}

/// The material that a move wins, in pawns.
#[inline(always)]
pub(super) fn gain(m: Move) -> i32 {
    let worth = |role| match role {
        None => 0,
        Some(Role::PAWN) => 1,
        Some(Role::ROOK) => 5,
        Some(Role::QUEEN) => 9,
        Some(_) => 3,
    };
    worth(m.captured) + worth(m.promotion)
}

/// Moves the most promising to the front, and gives it. The first nearly always does, so no list is sorted.
#[inline(always)]
pub(super) fn bring_best_first(candidates: &mut [Candidate]) -> Move {
    let best = (0..candidates.len()).rev().max_by_key(|&at| candidates[at].promise);
    candidates.swap(0, best.unwrap_or(0));
    candidates[0].m
}

/// A stable sort for lists of moves, which are short. The library's is compiled anew for each use
/// and each variant, and those copies would be a fiftieth of the JavaScript package.
pub(super) fn sort_by_number<T: Copy>(items: &mut [T], number: impl Fn(&T) -> i32) {
    for end in 1..items.len() {
        let (item, own) = (items[end], number(&items[end]));
        let mut place = end;
        while place > 0 && number(&items[place - 1]) > own {
            items[place] = items[place - 1];
            place -= 1;
        }
        items[place] = item;
    }
}
