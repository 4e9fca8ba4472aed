//! The last move of a mate, where a search spends nearly all its time.

use std::ops::ControlFlow::{Break, Continue};

use super::squares::CheckSquares;
use crate::board::moves::Special;
use crate::cpu::Cpu;
use crate::movegen::{has_plain_king, king_can_step};
use crate::pieces::{King, Pawn, PieceType, Storage};
use crate::{Bitboard, Move, Position, Role, Variant};

/// The first of the legal moves that mates. Only checks are played, and their legality is asked
/// last, since hardly any of them leaves the king without a step.
#[inline(always)]
pub(crate) fn mating_move<V: Variant>(cpu: impl Cpu, position: &Position<V>) -> Option<Move> {
    let (placement, us) = (position.placement(), position.turn());
    let (ours, occupied) = (placement.by_color(us), placement.occupied());
    let checks = CheckSquares::of(cpu, position);

    let open = open_flights(cpu, position);
    let mut targets = checks.of_role(Role::PAWN);
    let mut movers = pawns_that_reach(position, targets);
    V::Pieces::each_officer(
        #[inline(always)]
        |officer| {
            let (role, squares) = (officer.role, checks.of_role(officer.role) & !ours);
            for from in placement.by_role(role) & ours {
                for to in officer.movement.attacks(cpu, us, from, occupied) & squares {
                    let (captured, special) = (placement.role_at(to), Special::None);
                    let next =
                        position.play(Move { role, from, to, captured, promotion: None, special });
                    let reach = officer.movement.attacks(cpu, us, to, Bitboard::EMPTY);
                    let has_step = || (open & !reach).any() || king_can_step(&next, cpu);
                    if !(has_plain_king(&next, cpu) && has_step()) {
                        (movers, targets) = (movers | from, targets | to);
                    }
                }
            }
        },
    );

    let indirect = checks.discoverers | special_checkers(position);
    let (from, to) = (movers | indirect, targets | Bitboard::ALL.when(indirect.any()));
    if from.any() { first_mate_between(cpu, position, from, to) } else { None }
}

/// The king's flights that only the checking piece could close. Finding them costs as much as trying
/// a check, which pays only against a king in the open.
#[inline(always)]
fn open_flights<V: Variant>(cpu: impl Cpu, position: &Position<V>) -> Bitboard {
    const FEW_STEPS: usize = 4;
    let (placement, us) = (position.placement(), position.turn());
    let (king, theirs) = (placement.king(!us), placement.by_color(!us));
    let steps = King::MOVEMENT.leaps_from(us, king) & !theirs;
    if steps.len() <= FEW_STEPS {
        return Bitboard::EMPTY;
    }
    // Any of the attacker's pieces may move away, so none counts as being in the way.
    steps & !placement.attacked_by(cpu, us, theirs ^ king)
}

#[inline(always)]
fn pawns_that_reach<V: Variant>(position: &Position<V>, squares: Bitboard) -> Bitboard {
    let (placement, us) = (position.placement(), position.turn());
    let behind = (squares & !placement.occupied()).shifted(Pawn::step(!us));
    let first_steps = Bitboard::rank(us.rank(2))
        | Bitboard::rank(us.rank(1)).when(V::DOUBLE_STEP_FROM_FIRST_RANK);
    let far_behind = (behind & first_steps).shifted(Pawn::step(!us));
    let beside = Pawn::attacks(!us, squares & placement.by_color(!us));
    placement.by_piece(Role::PAWN.of(us)) & (behind | far_behind | beside)
}

/// The pieces that may check by promotion, en passant or castling.
#[inline(always)]
fn special_checkers<V: Variant>(position: &Position<V>) -> Bitboard {
    let (placement, us) = (position.placement(), position.turn());
    let takers = Pawn::attacks(!us, position.passed_square(us));
    let pawns = placement.by_role(Role::PAWN) & (Bitboard::rank(us.rank(6)) | takers);
    let rook_lines = Bitboard::file(3) | Bitboard::file(5) | Bitboard::rank(us.rank(0));
    let may_castle = (position.castling_rooks() & placement.by_color(us)).any();
    let king =
        placement.by_role(Role::KING).when(may_castle & rook_lines.contains(placement.king(!us)));
    (pawns | king) & placement.by_color(us)
}

#[inline(never)]
fn first_mate_between<V: Variant>(
    cpu: impl Cpu,
    position: &Position<V>,
    from: Bitboard,
    to: Bitboard,
) -> Option<Move> {
    let mates = |m| if is_checkmate(cpu, &position.play(m)) { Break(m) } else { Continue(()) };
    cpu.enter(
        #[inline(always)]
        || position.try_for_each_move_between(cpu, from, to, mates).break_value(),
    )
}

/// Not inlined, so that the move generator is compiled into few places.
#[inline(never)]
pub(crate) fn is_checkmate<V: Variant>(cpu: impl Cpu, position: &Position<V>) -> bool {
    cpu.enter(
        #[inline(always)]
        || position.is_checkmate_with(cpu),
    )
}
