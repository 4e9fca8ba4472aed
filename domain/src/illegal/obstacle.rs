//! What keeps one piece from one square. Only a refusal asks, so clarity comes before speed.

use crate::board::geometry::between;
use crate::board::moves::Special;
use crate::cpu::Portable;
use crate::move_text::Reading;
use crate::pieces::{Pawn, PieceSet};
use crate::variants::KingRule;
use crate::{Bitboard, Move, Position, Role, Square, Variant};

/// The first rule that a move breaks.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Obstacle {
    OutOfReach,
    Blocked(Square),
    NothingToCapture,
    NoEnPassantRight(Square),
    OwnPiece,
    /// These pieces would attack the king afterwards.
    KingAttacked(Bitboard),
    /// The pieces allow this move. So the variant forbids it, or the text names a wrong promotion.
    Beyond(Move),
}

impl Obstacle {
    /// How nearly legal the move is. Of several pieces, the player likely meant the nearest.
    pub fn nearness(self) -> u8 {
        match self {
            Self::OutOfReach => 0,
            Self::Blocked(_) => 1,
            Self::NothingToCapture | Self::NoEnPassantRight(_) | Self::OwnPiece => 2,
            Self::KingAttacked(_) => 3,
            Self::Beyond(_) => 4,
        }
    }

    /// For the piece of the side to move on `from`, which `reading` may mean but cannot move.
    pub fn of<V: Variant>(position: &Position<V>, from: Square, reading: &Reading) -> Self {
        let (placement, us, to) = (position.placement(), position.turn(), reading.to);
        let taken = match placement.role_at(from) {
            Some(Role::PAWN) => pawn_path(position, from, reading),
            _ => piece_path(position, from, to),
        };
        match taken {
            Err(obstacle) => obstacle,
            Ok(_) if placement.by_color(us).contains(to) => Self::OwnPiece,
            Ok(taken) => {
                let m = candidate(position, from, reading, taken);
                let attackers = if V::king_rule(us) == KingRule::Royal {
                    let king = if from == placement.king(us) { to } else { placement.king(us) };
                    let occupied = ((placement.occupied() ^ from) & !taken) | to;
                    placement.attackers(king, !us, occupied) & !taken
                } else {
                    position.play(m).checkers_of(Portable, us)
                };
                match attackers {
                    Bitboard::EMPTY => Self::Beyond(m),
                    attackers => Self::KingAttacked(attackers),
                }
            }
        }
    }
}

/// The move that the piece on `from` would make, clearing `taken`.
fn candidate<V: Variant>(
    position: &Position<V>,
    from: Square,
    reading: &Reading,
    taken: Bitboard,
) -> Move {
    let (placement, to) = (position.placement(), reading.to);
    let role = placement.role_at(from).unwrap_or(Role::PAWN);
    let special = match role {
        Role::PAWN if !taken.contains(to) => Special::EnPassant,
        Role::PAWN if from.rank().abs_diff(to.rank()) == 2 => Special::DoubleStep,
        _ => Special::None,
    };
    let named = reading.promotion.filter(|role| V::PROMOTIONS.contains(role));
    let promotes = role == Role::PAWN && to.rank() == position.turn().rank(7);
    let promotion = named.or(V::PROMOTIONS.first().copied()).filter(|_| promotes);
    Move { role, from, to, captured: placement.role_at(taken.only()), promotion, special }
}

/// The square that the move clears, if the piece can get there.
fn piece_path<V: Variant>(
    position: &Position<V>,
    from: Square,
    to: Square,
) -> Result<Bitboard, Obstacle> {
    let placement = position.placement();
    let kind = placement.role_at(from).and_then(V::Pieces::kind_of).ok_or(Obstacle::OutOfReach)?;
    let reaches =
        |occupied| kind.movement.attacks(Portable, position.turn(), from, occupied).contains(to);
    if reaches(placement.occupied()) {
        Ok(to.into())
    } else if reaches(Bitboard::EMPTY) {
        Err(nearest(from, between(from, to) & placement.occupied())
            .map_or(Obstacle::OutOfReach, Obstacle::Blocked))
    } else {
        Err(Obstacle::OutOfReach)
    }
}

fn pawn_path<V: Variant>(
    position: &Position<V>,
    from: Square,
    reading: &Reading,
) -> Result<Bitboard, Obstacle> {
    let (placement, us, to) = (position.placement(), position.turn(), reading.to);
    let single_step = Pawn::single_steps(us, from.into(), Bitboard::ALL);
    let advances = single_step | Pawn::double_steps::<V>(us, single_step, Bitboard::ALL);
    if advances.contains(to) && !reading.takes {
        let blocker = nearest(from, (between(from, to) | to) & placement.occupied());
        return blocker.map_or(Ok(to.into()), |square| Err(Obstacle::Blocked(square)));
    }
    if !placement.attacks_from(from).contains(to) {
        return Err(Obstacle::OutOfReach);
    }
    let alongside = Square::at(to.file(), from.rank());
    if placement.occupied().contains(to) {
        Ok(to.into())
    } else if position.passed_square(us).contains(to) {
        Ok(alongside.into())
    } else if to.rank() == us.rank(5) && placement.by_piece(Role::PAWN.of(!us)).contains(alongside)
    {
        Err(Obstacle::NoEnPassantRight(alongside))
    } else {
        Err(Obstacle::NothingToCapture)
    }
}

/// The one of `squares`, all on a line with `from`, that a piece leaving it meets first.
pub(crate) fn nearest(from: Square, squares: Bitboard) -> Option<Square> {
    squares.into_iter().min_by_key(|square| square.index().abs_diff(from.index()))
}
