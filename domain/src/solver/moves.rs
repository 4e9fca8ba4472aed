//! The searches' calls to the move generator. None is inlined, so that it is compiled into few places.

use std::ops::ControlFlow::Continue;

use crate::checks::{self, CheckSquares};
use crate::cpu::Cpu;
use crate::{Bitboard, Move, Position, Variant};

/// A move, and how soon to try it: the higher the sooner.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub m: Move,
    pub promise: i32,
}

/// The moves of each position on the path from the root, one list after another.
pub(super) type Stack = Vec<Candidate>;

/// Adds the legal moves to the stack, and says where they begin.
pub(super) fn push_all<V: Variant>(
    cpu: impl Cpu,
    position: &Position<V>,
    stack: &mut Stack,
) -> usize {
    push_between(cpu, position, Bitboard::ALL, Bitboard::ALL, stack)
}

#[inline(never)]
pub(super) fn push_between<V: Variant>(
    cpu: impl Cpu,
    position: &Position<V>,
    from: Bitboard,
    to: Bitboard,
    stack: &mut Stack,
) -> usize {
    let first = stack.len();
    let _ = cpu.enter(
        #[inline(always)]
        || {
            position.try_for_each_move_between::<()>(cpu, from, to, |m| {
                stack.push(Candidate { m, promise: 0 });
                Continue(())
            })
        },
    );
    first
}

/// Adds every check and a few other moves, and says where they begin.
#[inline(never)]
pub(super) fn push_checks<V: Variant>(
    cpu: impl Cpu,
    position: &Position<V>,
    stack: &mut Stack,
) -> usize {
    let first = stack.len();
    cpu.enter(
        #[inline(always)]
        || {
            let push = |m| stack.push(Candidate { m, promise: 0 });
            CheckSquares::of(cpu, position).for_each(cpu, position, push);
        },
    );
    first
}

/// The legal move, if any, between the same squares as a move from another position.
pub(super) fn legal_twin<V: Variant>(
    cpu: impl Cpu,
    position: &Position<V>,
    other: Move,
    stack: &mut Stack,
) -> Option<Move> {
    let first = push_between(cpu, position, other.from.into(), other.to.into(), stack);
    stack.drain(first..).next().map(|candidate| candidate.m)
}

#[inline(never)]
pub(super) fn mating_move<V: Variant>(cpu: impl Cpu, position: &Position<V>) -> Option<Move> {
    cpu.enter(
        #[inline(always)]
        || checks::mating_move(cpu, position),
    )
}

#[inline(never)]
pub(super) fn has_move<V: Variant>(cpu: impl Cpu, position: &Position<V>) -> bool {
    cpu.enter(
        #[inline(always)]
        || position.has_legal_move_with(cpu),
    )
}

#[inline(never)]
pub(super) fn count_replies<V: Variant>(cpu: impl Cpu, position: &Position<V>, m: Move) -> usize {
    cpu.enter(
        #[inline(always)]
        || position.play(m).count_moves_with(cpu),
    )
}
