//! The last two plies of a mate, where the search spends nearly all its time.

use std::ops::ControlFlow::{Break, Continue};

use crate::board::geometry::between;
use crate::board::moves::Special;
use crate::cpu::Cpu;
use crate::movegen::king_can_step;
use crate::pieces::{Knight, Pawn, PieceType};
use crate::{Bitboard, Move, Position, Role, Square};

/// The squares from which each piece of the side to move would attack the other king.
pub(super) struct Checks {
    pawn: Bitboard,
    knight: Bitboard,
    diagonal: Bitboard,
    orthogonal: Bitboard,
}

impl Checks {
    #[inline(always)]
    pub fn of(cpu: impl Cpu, position: &Position) -> Self {
        let (us, occupied) = (position.turn(), position.placement().occupied());
        let king = position.placement().king(!us);
        Self {
            pawn: Pawn::MOVEMENT.leaps_onto(us, king),
            knight: Knight::MOVEMENT.leaps_onto(us, king),
            diagonal: cpu.diagonal_attacks(king, occupied),
            orthogonal: cpu.orthogonal_attacks(king, occupied),
        }
    }

    #[inline(always)]
    pub fn by(&self, role: Role) -> Bitboard {
        self.pawn.when(role == Role::PAWN)
            | self.knight.when(role == Role::KNIGHT)
            | self.diagonal.when((role == Role::BISHOP) | (role == Role::QUEEN))
            | self.orthogonal.when((role == Role::ROOK) | (role == Role::QUEEN))
    }
}

/// Whether the side to move has a mate in one. Only checks are played, and their legality is asked
/// last, since hardly any of them mates.
#[inline(always)]
pub(super) fn can_mate(cpu: impl Cpu, position: &Position) -> bool {
    let (placement, us) = (position.placement(), position.turn());
    let (ours, occupied) = (placement.by_color(us), placement.occupied());
    let (checks, indirect) = (Checks::of(cpu, position), indirect_checkers(position));
    let own = |role| placement.by_role(role) & ours;

    let mut movers = Bitboard::EMPTY;
    let mut try_checks = {
        #[inline(always)]
        |role, from: Square, targets: Bitboard| {
            for to in targets & !ours {
                let m = Move {
                    role,
                    from,
                    to,
                    captured: None,
                    promotion: None,
                    special: Special::None,
                };
                if !king_can_step(&position.play(m), cpu) {
                    movers |= from;
                }
            }
        }
    };
    for from in own(Role::KNIGHT) {
        try_checks(Role::KNIGHT, from, Knight::MOVEMENT.leaps_from(us, from) & checks.knight);
    }
    for from in own(Role::BISHOP) {
        try_checks(Role::BISHOP, from, cpu.diagonal_attacks(from, occupied) & checks.diagonal);
    }
    for from in own(Role::ROOK) {
        try_checks(Role::ROOK, from, cpu.orthogonal_attacks(from, occupied) & checks.orthogonal);
    }
    for from in own(Role::QUEEN) {
        let reach = cpu.diagonal_attacks(from, occupied) | cpu.orthogonal_attacks(from, occupied);
        try_checks(Role::QUEEN, from, reach & checks.by(Role::QUEEN));
    }
    let behind = (checks.pawn & !occupied).shifted(Pawn::step(!us));
    let far_behind = (behind & Bitboard::rank(us.rank(2))).shifted(Pawn::step(!us));
    let beside = Pawn::attacks(!us, checks.pawn & placement.by_color(!us));
    movers |= own(Role::PAWN) & (behind | far_behind | beside);

    let targets = checks.pawn | checks.knight | checks.diagonal | checks.orthogonal;
    (movers.any() && mates_between(cpu, position, movers, targets))
        || (indirect.any() && mates_between(cpu, position, indirect, Bitboard::ALL))
}

/// The pieces that may check otherwise than by landing on their [`Checks`]: by discovery, promotion,
/// en passant or castling.
#[inline(always)]
fn indirect_checkers(position: &Position) -> Bitboard {
    let (placement, us) = (position.placement(), position.turn());
    let (king, occupied) = (placement.king(!us), placement.occupied());
    let mut pieces = Bitboard::EMPTY;
    for slider in placement.sliders(us).aimed_at(king) {
        let blockers = between(king, slider) & occupied;
        pieces |= blockers.when(!blockers.many());
    }
    let takers = Pawn::attacks(!us, position.passed_square(us));
    pieces |= placement.by_role(Role::PAWN) & (Bitboard::rank(us.rank(6)) | takers);
    let rook_lines = Bitboard::file(3) | Bitboard::file(5) | Bitboard::rank(us.rank(0));
    let may_castle = (position.castling_rooks() & placement.by_color(us)).any();
    pieces |= placement.by_role(Role::KING).when(may_castle & rook_lines.contains(king));
    pieces & placement.by_color(us)
}

#[inline(never)]
fn mates_between(cpu: impl Cpu, position: &Position, from: Bitboard, to: Bitboard) -> bool {
    let mates = |m| if is_checkmate(cpu, &position.play(m)) { Break(()) } else { Continue(()) };
    cpu.enter(
        #[inline(always)]
        || position.try_for_each_move_between(cpu, from, to, mates).is_break(),
    )
}

/// Not inlined, so that the move generator is compiled into few places.
#[inline(never)]
pub(super) fn is_checkmate(cpu: impl Cpu, position: &Position) -> bool {
    cpu.enter(
        #[inline(always)]
        || position.is_checkmate_with(cpu),
    )
}

/// The position after a move from another position, if it is an ordinary move and legal here too.
#[inline(always)]
pub(super) fn play_again(cpu: impl Cpu, position: &Position, m: Move) -> Option<Position> {
    let (placement, us) = (position.placement(), position.turn());
    let occupied = placement.occupied();
    let targets = match m.role {
        Role::PAWN if m.from.file() == m.to.file() => !occupied,
        Role::PAWN => placement.by_color(!us),
        _ => !placement.by_color(us),
    };
    let is_possible = matches!(m.special, Special::None | Special::DoubleStep)
        & placement.by_piece(m.role.of(us)).contains(m.from)
        & targets.contains(m.to)
        & (between(m.from, m.to) & occupied).is_empty();
    if !is_possible {
        return None;
    }
    // What it takes may differ, which playing does not ask the move.
    let next = position.play(m);
    next.placement().checkers_with(cpu, us).is_empty().then_some(next)
}
