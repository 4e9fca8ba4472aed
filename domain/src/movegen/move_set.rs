use std::ops::ControlFlow;

use crate::board::moves::Special;
use crate::{Bitboard, Move, Position, Role, Square, Variant};

/// Legal moves that differ only in their target. It may be empty.
#[derive(Clone, Copy)]
pub(crate) enum MoveSet {
    /// The moves of one king or officer.
    Piece { role: Role, from: Square, targets: Bitboard },
    /// The pawns that make the same step.
    Pawns { step: i8, targets: Bitboard },
    /// The pawns that reach the last rank by the same step.
    Promotions { step: i8, targets: Bitboard },
    /// The drops of one kind of piece.
    Drops { role: Role, targets: Bitboard },
    /// Castling, en passant, or a promotion that was tested.
    One(Move),
}

impl MoveSet {
    #[inline(always)]
    pub fn len<V: Variant>(self) -> usize {
        match self {
            Self::Piece { targets, .. }
            | Self::Pawns { targets, .. }
            | Self::Drops { targets, .. } => targets.len(),
            Self::Promotions { targets, .. } => targets.len() * V::PROMOTIONS.len(),
            Self::One(_) => 1,
        }
    }

    /// Those of a set that end on `squares`. A single move stays as it is.
    #[inline(always)]
    pub fn within(mut self, squares: Bitboard) -> Self {
        match &mut self {
            Self::Piece { targets, .. }
            | Self::Pawns { targets, .. }
            | Self::Promotions { targets, .. }
            | Self::Drops { targets, .. } => *targets &= squares,
            Self::One(_) => {}
        }
        self
    }

    #[cfg_attr(for_speed, inline(always))]
    pub fn try_for_each<V: Variant, B>(
        self,
        position: &Position<V>,
        visit: &mut impl FnMut(Move) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let placement = position.placement();
        match self {
            Self::Piece { role, from, targets } => {
                for to in targets {
                    let captured = if placement.occupied().contains(to) {
                        placement.role_at(to)
                    } else {
                        None
                    };
                    visit(Move {
                        role,
                        from,
                        to,
                        captured,
                        promotion: None,
                        special: Special::None,
                    })?;
                }
            }
            Self::Pawns { step, targets } => {
                let special = if step.abs() == 16 { Special::DoubleStep } else { Special::None };
                for to in targets {
                    let captured = if step % 8 == 0 { None } else { placement.role_at(to) };
                    visit(Move {
                        role: Role::PAWN,
                        from: to.before_step(step),
                        to,
                        captured,
                        promotion: None,
                        special,
                    })?;
                }
            }
            Self::Promotions { step, targets } => {
                for to in targets {
                    let (from, captured) = (to.before_step(step), placement.role_at(to));
                    for &role in V::PROMOTIONS {
                        visit(Move {
                            role: Role::PAWN,
                            from,
                            to,
                            captured,
                            promotion: Some(role),
                            special: Special::None,
                        })?;
                    }
                }
            }
            Self::Drops { role, targets } => {
                for to in targets {
                    let special = Special::Drop;
                    visit(Move { role, from: to, to, captured: None, promotion: None, special })?;
                }
            }
            Self::One(only) => visit(only)?,
        }
        ControlFlow::Continue(())
    }
}
