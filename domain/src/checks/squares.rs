//! Finds the moves that may give check without playing the others. Only a check can mate.

use std::ops::ControlFlow::Continue;

use crate::board::geometry::between;
use crate::cpu::Cpu;
use crate::movegen::{Filter, MoveSet, generate};
use crate::pieces::{Pawn, PieceType, Storage};
use crate::{Bitboard, Color, Move, MoveKind, Position, Role, Variant};

/// The squares from which the side to move would attack the other king.
pub(crate) struct CheckSquares<V: Variant> {
    by_role: <V::Pieces as Storage>::Boards,
    /// Its pieces that stand alone between one of its sliders and that king.
    pub(super) discoverers: Bitboard,
}

impl<V: Variant> CheckSquares<V> {
    #[inline(always)]
    pub fn of(cpu: impl Cpu, position: &Position<V>) -> Self {
        let (placement, us) = (position.placement(), position.turn());
        let (king, occupied) = (placement.king(!us), placement.occupied());
        let mut by_role = <V::Pieces as Storage>::Boards::default();
        by_role.as_mut()[V::Pieces::slot(Role::PAWN)] = Pawn::MOVEMENT.leaps_onto(us, king);
        V::Pieces::each_officer(
            #[inline(always)]
            |officer| {
                // A slide is the same in both directions, and a leap need not be.
                by_role.as_mut()[V::Pieces::slot(officer.role)] =
                    officer.movement.attacks(cpu, us, king, occupied)
                        | officer.movement.leaps_onto(us, king);
            },
        );
        let mut discoverers = Bitboard::EMPTY;
        for slider in placement.sliders(us).aimed_at(king) {
            let blockers = between(king, slider) & occupied;
            discoverers |= blockers.when(!blockers.many());
        }
        Self { by_role, discoverers: discoverers & placement.by_color(us) }
    }

    /// True of every check, and of a few other moves.
    #[inline(always)]
    pub fn may_check(&self, m: Move) -> bool {
        self.of_role(m.role).contains(m.to)
            || self.discoverers.contains(m.from)
            || !matches!(m.kind(), MoveKind::Quiet | MoveKind::Capture | MoveKind::DoubleStep)
    }

    /// Gives `visit` each legal move that [may check](Self::may_check).
    #[inline(always)]
    pub fn for_each(&self, cpu: impl Cpu, position: &Position<V>, mut visit: impl FnMut(Move)) {
        let (placement, us) = (position.placement(), position.turn());
        // The king's moves are the dearest to generate, and it can check only by discovery or castling.
        let may_castle = (position.castling_rooks() & placement.by_color(us)).any();
        let mut idle = placement.by_role(Role::KING).when(!may_castle);
        V::Pieces::each_officer(
            #[inline(always)]
            |officer| {
                let open = self.of_role(officer.role) & !placement.by_color(us);
                idle |= placement.by_role(officer.role).when(open.is_empty());
            },
        );
        let from = self.discoverers | !idle;
        let filter = Filter { from, ..Filter::NONE };
        let mut sink = {
            #[inline(always)]
            |set| {
                self.narrow(set).try_for_each::<_, ()>(position, &mut |m| {
                    visit(m);
                    Continue(())
                })
            }
        };
        let _ = match us {
            Color::White => generate(position, cpu, Color::White, filter, &mut sink),
            Color::Black => generate(position, cpu, Color::Black, filter, &mut sink),
        };
    }

    #[inline(always)]
    fn narrow(&self, set: MoveSet) -> MoveSet {
        match set {
            MoveSet::Piece { role, from, targets } => {
                let checking = self.of_role(role) | targets.when(self.discoverers.contains(from));
                MoveSet::Piece { role, from, targets: targets & checking }
            }
            MoveSet::Pawns { step, targets } => MoveSet::Pawns {
                step,
                targets: targets & (self.of_role(Role::PAWN) | self.discoverers.shifted(step)),
            },
            MoveSet::Promotions { .. } | MoveSet::Drops { .. } | MoveSet::One(_) => set,
        }
    }

    #[inline(always)]
    pub fn of_role(&self, role: Role) -> Bitboard {
        self.by_role.as_ref()[V::Pieces::slot(role)]
    }
}
