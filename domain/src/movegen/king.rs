use std::ops::ControlFlow;

use super::{Doubts, Generator, MoveSet, Sink};
use crate::board::geometry::between;
use crate::board::moves::Special;
use crate::cpu::Cpu;
use crate::pieces::{King, PieceType};
use crate::variants::KingRule;
use crate::{Bitboard, CastlingSide, Color, Move, Position, Role, Square, Variant};

/// Whether the king of the side to move may step to any square that is not attacked.
#[inline(always)]
pub(crate) fn has_plain_king<V: Variant>(position: &Position<V>, cpu: impl Cpu) -> bool {
    let us = position.turn();
    V::king_rule(us) == KingRule::Royal
        && !V::MUST_CAPTURE
        && Doubts::of(position, cpu, us).is_empty()
}

/// Whether a plain king has a step. It usually has, and this takes no branch.
#[inline(always)]
pub(crate) fn king_can_step<V: Variant>(position: &Position<V>, cpu: impl Cpu) -> bool {
    let (placement, us) = (position.placement(), position.turn());
    let king = placement.king(us);
    let steps = King::MOVEMENT.leaps_from(us, king) & !placement.by_color(us);
    !position.is_ended_by_variant() && (steps & !closed_to_king(position, cpu, us, king)).any()
}

/// The king is lifted first: it casts no shadow on the line that it retreats along.
#[inline(always)]
fn closed_to_king<V: Variant>(
    position: &Position<V>,
    cpu: impl Cpu,
    us: Color,
    king: Square,
) -> Bitboard {
    let (placement, occupied) = (position.placement(), position.placement().occupied() ^ king);
    match V::king_rule(!us) {
        KingRule::Royal => placement.attacked_by(cpu, !us, occupied),
        KingRule::Tested | KingRule::Common => placement.attacked_by_any_kings(cpu, !us, occupied),
    }
}

impl<V: Variant, C: Cpu> Generator<'_, V, C> {
    #[inline(always)]
    pub(super) fn royal_king_moves<B>(
        &self,
        may_castle: bool,
        sink: &mut impl Sink<B>,
    ) -> ControlFlow<B> {
        let steps = King::MOVEMENT.leaps_from(self.us, self.king) & self.open_squares();
        let rooks = (self.position.castling_rooks() & self.ours()).when(may_castle);
        // A standard castling crosses a square next to the king, so a boxed-in king has none.
        let castles_without_step =
            self.position.has_chess960_castling() || self.filter.to != Bitboard::ALL;
        if !self.filter.from.contains(self.king)
            || (steps | rooks.when(castles_without_step)).is_empty()
        {
            return ControlFlow::Continue(());
        }

        let attacked = closed_to_king(self.position, self.cpu, self.us, self.king);
        self.emit(
            MoveSet::Piece { role: Role::KING, from: self.king, targets: steps & !attacked },
            sink,
        )?;

        if rooks.is_empty() {
            return ControlFlow::Continue(());
        }
        if self.position.has_chess960_castling() {
            for rook in rooks {
                self.castle(self.king, rook, attacked, sink)?;
            }
        } else {
            // The same rule, with squares that the compiler knows.
            let king = self.us.choose(Square::E1, Square::E8);
            let [kingside, queenside] =
                [CastlingSide::Kingside.corner(self.us), CastlingSide::Queenside.corner(self.us)];
            if rooks.contains(kingside) {
                self.castle(king, kingside, attacked, sink)?;
            }
            if rooks.contains(queenside) {
                self.castle(king, queenside, attacked, sink)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The moves of kings that no mask guards. Those of a tested king are all in doubt.
    #[inline(always)]
    pub(super) fn unguarded_king_moves<B>(&self, sink: &mut impl Sink<B>) -> ControlFlow<B> {
        let (placement, us) = (self.position.placement(), self.us);
        for from in placement.by_piece(Role::KING.of(us)) & self.filter.from {
            let targets = King::MOVEMENT.leaps_from(us, from) & self.open_squares();
            self.emit(MoveSet::Piece { role: Role::KING, from, targets }, sink)?;
        }
        let king = self.position.castling_king(us);
        let may_castle = !self.captures_only && self.filter.from.contains(king);
        for rook in (self.position.castling_rooks() & self.ours()).when(may_castle) {
            let left = between(king, CastlingSide::of(king, rook).king_target(us));
            let is_safe = |square| {
                V::king_rule(us) == KingRule::Common
                    || V::king_attackers(placement, self.cpu, square, !us, self.occupied ^ king)
                        .is_empty()
            };
            if (between(king, rook) & self.occupied).is_empty()
                && (left | king).into_iter().all(is_safe)
            {
                self.castle(king, rook, Bitboard::EMPTY, sink)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Article 3.8.2, and guideline II.3 for Chess960.
    #[inline(always)]
    fn castle<B>(
        &self,
        king: Square,
        rook: Square,
        attacked: Bitboard,
        sink: &mut impl Sink<B>,
    ) -> ControlFlow<B> {
        let side = CastlingSide::of(king, rook);
        let (king_target, rook_target) = (side.king_target(self.us), side.rook_target(self.us));
        let king_path = between(king, king_target) | king_target;
        let rook_path = between(rook, rook_target) | rook_target;
        let others = self.occupied ^ king ^ rook;
        let to = if self.position.has_chess960_castling() { rook } else { king_target };
        if ((others & (king_path | rook_path)) | (attacked & king_path)).any()
            || !self.filter.to.contains(to)
        {
            return ControlFlow::Continue(());
        }
        // Off the corner, the rook may have been shielding the king's target: `4k3/8/8/8/8/8/8/rR2K3 w B`.
        if self.position.has_chess960_castling()
            && V::king_rule(self.us) == KingRule::Royal
            && self
                .position
                .placement()
                .attackers_with(self.cpu, king_target, !self.us, others | rook_target)
                .any()
        {
            return ControlFlow::Continue(());
        }
        let (role, special) = (Role::KING, Special::Castling);
        let m = Move { role, from: king, to, captured: None, promotion: None, special };
        self.emit(MoveSet::One(m), sink)
    }
}
