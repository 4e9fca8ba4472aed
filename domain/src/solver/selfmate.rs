//! The last move of a selfmate, where its search spends nearly all its time.

use std::ops::ControlFlow::{Break, Continue};

use super::moves::{Stack, push_all, push_between, push_checks};
use crate::checks::{CheckSquares, is_checkmate};
use crate::cpu::Cpu;
use crate::movegen::{has_plain_king, king_can_step};
use crate::pieces::Pawn;
use crate::variants::is_orthodox;
use crate::{Bitboard, Move, Position, Role, Variant, attacks};

/// A move that leaves the defender none but mates.
#[inline(never)]
pub(super) fn selfmating_move<V: Variant>(
    cpu: impl Cpu,
    position: &Position<V>,
    stack: &mut Stack,
) -> Option<Move> {
    cpu.enter(
        #[inline(always)]
        || {
            let (placement, us) = (position.placement(), position.turn());
            let (first, king) = (stack.len(), placement.king(us));
            if is_orthodox::<V>() && has_spare_moves(cpu, position) {
                push_checks(cpu, position, stack);
                push_between(cpu, position, king.into(), Bitboard::ALL, stack);
            } else {
                push_all(cpu, position, stack);
            }
            let found =
                (first..stack.len()).find(|&at| must_mate(cpu, &position.play(stack[at].m), stack));
            let found = found.map(|at| stack[at].m);
            stack.truncate(first);
            found
        },
    )
}

#[inline(always)]
fn must_mate<V: Variant>(cpu: impl Cpu, position: &Position<V>, stack: &mut Stack) -> bool {
    let (placement, us) = (position.placement(), position.turn());
    let (king, other_king) = (placement.king(us), placement.king(!us));
    // A king's step can mate only by discovery.
    let may_discover =
        (placement.sliders(us).aimed_at(other_king) & attacks::ray(other_king, king)).any();
    if !may_discover && has_plain_king(position, cpu) && king_can_step(position, cpu) {
        return false;
    }
    if position.checkers_with(cpu).is_empty() {
        let checks = CheckSquares::of(cpu, position);
        let is_harmless = |m| if checks.may_check(m) { Continue(()) } else { Break(()) };
        if position
            .try_for_each_move_between(cpu, Bitboard::ALL, Bitboard::ALL, is_harmless)
            .is_break()
        {
            return false;
        }
    }
    let first = push_all(cpu, position, stack);
    let has_move = stack.len() > first;
    stack.drain(first..).all(|it| is_checkmate(cpu, &position.play(it.m))) && has_move
}

/// Whether the defender keeps a move that gives no check, whatever the attacker plays but a check, a
/// king's move or a special one. Any of the attacker's men may move away, so none counts as being in
/// the way. Such a move takes, pins or blocks only one man that is otherwise safe from all three, so two
/// of those are enough.
#[inline(always)]
fn has_spare_moves<V: Variant>(cpu: impl Cpu, position: &Position<V>) -> bool {
    let (placement, us) = (position.placement(), position.turn());
    let (theirs, own_king, their_king) =
        (placement.by_color(!us), placement.king(us), placement.king(!us));
    let lines = |king| (cpu.orthogonal_attacks(king, theirs), cpu.diagonal_attacks(king, theirs));
    let ((straight, slanting), pinnable) = (lines(own_king), lines(their_king));
    let discoverers = placement.sliders(!us).aimed_at(own_king).into_iter();
    let discoverers =
        discoverers.fold(Bitboard::EMPTY, |all, it| all | attacks::between(own_king, it));
    let safe = theirs
        & !(pinnable.0 | pinnable.1)
        & !(discoverers & (straight | slanting))
        & !Bitboard::of(their_king);

    let ahead = (placement.by_role(Role::PAWN) & safe).shifted(Pawn::step(!us));
    let barred = placement.occupied() | Bitboard::rank(us.rank(0)) | attacks::pawn(us, own_king);
    let mut count = (ahead & !barred).len();
    for (role, checks) in [
        (Role::KNIGHT, attacks::knight(own_king)),
        (Role::BISHOP, slanting),
        (Role::ROOK, straight),
        (Role::QUEEN, straight | slanting),
    ] {
        let steps = |from| {
            attacks::of(role.of(!us), from, Bitboard::ALL)
                & !theirs
                & !checks
                & !Bitboard::of(own_king)
        };
        count +=
            (placement.by_role(role) & safe).into_iter().filter(|&from| steps(from).any()).count();
    }
    count >= 2
}
