//! How many moves each position has.

use std::array;

use super::boards::{Boards, Rows, column, turns};
use crate::cpu::Cpu;
use crate::cpu::lanes::{Lanes, with_lanes};
use crate::movegen::has_plain_king;
use crate::pieces::PieceSet;
use crate::variants::KingRule;
use crate::{Position, Variant};

/// How many positions go to the vectors in one call.
const ROUND: usize = 64;

/// A lane's answer is its count of moves, with these flags.
const IS_CHECK: u64 = 1 << 32;
const IS_UNKNOWN: u64 = 1 << 33;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mobility {
    pub moves: usize,
    pub is_check: bool,
}

/// Whether the vectors can take any position of `V`.
pub(super) const fn suits<V: Variant>() -> bool {
    let (mut suits, mut kind) = (!V::COMPACT && !V::MUST_CAPTURE, 2);
    while kind < V::Pieces::KINDS.len() {
        suits &= !V::Pieces::KINDS[kind].movement.leaps_along_a_line();
        kind += 1;
    }
    suits
}

/// Whether no hook of the variant has a say in this position's moves.
#[inline(always)]
fn is_plain<V: Variant>(position: &Position<V>, cpu: impl Cpu) -> bool {
    has_plain_king(position, cpu)
        && V::king_rule(!position.turn) == KingRule::Royal
        && position.pockets().is_none()
        && !position.is_ended_by_variant()
        && !(position.has_chess960_castling() && position.castling_rooks.any())
}

#[inline(always)]
pub(crate) fn visit_mobility<V: Variant, C: Cpu>(
    cpu: C,
    positions: &[Position<V>],
    visit: impl FnMut(&Position<V>, Mobility),
) {
    let find = |some: &_, found: &mut _| {
        if const { C::HAS_VECTORS && suits::<V>() } {
            with_lanes!(|lanes| find(lanes, some, found));
        }
    };
    visit_found(cpu, positions, find, visit);
}

#[inline(always)]
pub(super) fn visit_found<V: Variant>(
    cpu: impl Cpu,
    positions: &[Position<V>],
    find: impl Fn(&[Position<V>], &mut [u64; ROUND]),
    mut visit: impl FnMut(&Position<V>, Mobility),
) {
    for some in positions.chunks(ROUND) {
        let mut found = [IS_UNKNOWN; ROUND];
        if some.iter().any(|position| is_plain(position, cpu)) {
            find(some, &mut found);
        }
        for (position, found) in some.iter().zip(found) {
            let mobility = match found & IS_UNKNOWN == 0 && is_plain(position, cpu) {
                true => Mobility { moves: found as u32 as usize, is_check: found & IS_CHECK != 0 },
                false => Mobility {
                    moves: count_alone(cpu, position),
                    is_check: position.checkers_with(cpu).any(),
                },
            };
            visit(position, mobility);
        }
    }
}

#[inline(never)]
fn count_alone<V: Variant>(cpu: impl Cpu, position: &Position<V>) -> usize {
    cpu.enter(
        #[inline(always)]
        || position.count_moves_with(cpu),
    )
}

#[inline(never)]
pub(super) fn find<L: Lanes, V: Variant>(lanes: L, some: &[Position<V>], found: &mut [u64; ROUND]) {
    lanes.enter(
        #[inline(always)]
        || {
            for (few, found) in some.chunks(L::WIDTH).zip(found.chunks_exact_mut(L::WIDTH)) {
                let rows = array::from_fn(|lane| &few[lane.min(few.len() - 1)]);
                found.copy_from_slice(&answers(lanes, rows).words()[..L::WIDTH]);
            }
        },
    );
}

#[inline(always)]
fn answers<L: Lanes, V: Variant>(lanes: L, rows: Rows<'_, V>) -> L {
    let boards = Boards::new(lanes, rows);
    let (is_black, double_step_file) = turns(lanes, rows);
    let us = boards.side(is_black);
    let mut answers = us.checkers.choose(lanes.all(IS_CHECK), lanes.all(0));
    boards.moves(
        &us,
        column(lanes, rows, |it| it.castling_rooks.0),
        #[inline(always)]
        |set| answers = answers + set.len(),
    );
    boards.en_passant_takers(&us, double_step_file).choose(lanes.all(IS_UNKNOWN), answers)
}
