//! The moves that masks alone cannot decide. A variant says which they are, and each is tested.

use std::ops::ControlFlow::{self, Continue};

use super::{MoveSet, Sink};
use crate::cpu::Cpu;
use crate::variants::KingRule;
use crate::{Bitboard, Color, Move, Position, Variant};

/// A move is in doubt if it starts on one of `from`, or ends on one of `to`.
#[derive(Clone, Copy)]
pub(super) struct Doubts {
    from: Bitboard,
    to: Bitboard,
}

impl Doubts {
    #[inline(always)]
    pub fn of<V: Variant>(position: &Position<V>, cpu: impl Cpu, us: Color) -> Self {
        let (mut from, mut to) = V::doubtful_moves(position, cpu);
        if V::king_rule(us) == KingRule::Tested {
            let (placement, king) = (position.placement(), position.placement().king(us));
            let is_attacked = placement.attackers_with(cpu, king, !us, placement.occupied()).any();
            from |= Bitboard::ALL.when(is_attacked) | placement.screens(king, !us) | king;
            to |= position.passed_square(us);
        }
        Self { from, to }
    }

    /// A constant for most variants, whose generator then has no trace of this file.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        (self.from | self.to).is_empty()
    }

    /// Gives `sink` those of `set` that are not in doubt, or pass the test.
    #[inline(always)]
    pub fn sift<V: Variant, B>(
        self,
        position: &Position<V>,
        cpu: impl Cpu,
        set: MoveSet,
        sink: &mut impl Sink<B>,
    ) -> ControlFlow<B> {
        let origins = match set {
            _ if self.is_empty() => return sink(set),
            MoveSet::Piece { from, .. } => Bitboard::ALL.when(self.from.contains(from)),
            MoveSet::Pawns { step, .. } => self.from.shifted(step),
            MoveSet::Drops { .. } => self.from,
            // These are few, and promotions to one square may differ.
            MoveSet::Promotions { .. } | MoveSet::One(_) => {
                return set.try_for_each(position, &mut |m| {
                    let is_sure = !self.from.contains(m.from) && !self.to.contains(m.to);
                    match is_sure || failures(position, cpu, MoveSet::One(m)).is_empty() {
                        true => sink(MoveSet::One(m)),
                        false => Continue(()),
                    }
                });
            }
        };
        let doubtful = set.within(origins | self.to);
        let failed = if doubtful.len::<V>() > 0 {
            failures(position, cpu, doubtful)
        } else {
            Bitboard::EMPTY
        };
        sink(set.within(!failed))
    }
}

/// The targets of those moves of `set` that are illegal. All sinks share this one copy.
#[inline(never)]
fn failures<V: Variant>(position: &Position<V>, cpu: impl Cpu, set: MoveSet) -> Bitboard {
    cpu.enter(
        #[inline(always)]
        || {
            let mut failed = Bitboard::EMPTY;
            let mut test = {
                #[inline(always)]
                |m: Move| {
                    failed |= Bitboard::of(m.to).when(is_illegal(position, cpu, m));
                    Continue(())
                }
            };
            let _ = set.try_for_each::<V, ()>(position, &mut test);
            failed
        },
    )
}

#[inline(always)]
fn is_illegal<V: Variant>(position: &Position<V>, cpu: impl Cpu, m: Move) -> bool {
    let us = position.turn();
    V::forbids(position, cpu, m).is_some()
        || (V::king_rule(us) == KingRule::Tested && position.play(m).checkers_of(cpu, us).any())
}
