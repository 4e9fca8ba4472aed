//! Why a piece cannot be dropped.

use super::IllegalReason as Reason;
use super::refusal::{piece, pieces, refuse};
use crate::board::moves::Special;
use crate::cpu::Portable;
use crate::pieces::PieceSet;
use crate::{IllegalMove, Move, Position, Role, Square, Variant};

/// For a drop that is not legal, in a variant with pockets.
pub(crate) fn refusal<V: Variant>(position: &Position<V>, role: Role, to: Square) -> IllegalMove {
    let (us, name) = (position.turn(), V::Pieces::name_of(role));
    let m = Move { role, from: to, to, captured: None, promotion: None, special: Special::Drop };
    if position.pockets().is_none_or(|pockets| pockets.count(role.of(us)) == 0) {
        refuse!(NotInPocket, "{us} has no {name} in the pocket.")
    } else if position.placement().occupied().contains(to) {
        let there = piece(position, to);
        refuse!(InvalidDrop, "A piece is dropped on an empty square, and there is a {there}.")
    } else if role == Role::PAWN && matches!(to.rank(), 0 | 7) {
        refuse!(InvalidDrop, "A pawn cannot be dropped on the first or the last rank.")
    } else if let checkers = position.play(m).checkers_of(Portable, us)
        && checkers.any()
    {
        refuse!(StillInCheck, "{us} would still be in check from {}.", pieces(position, checkers))
    } else {
        super::refusal::by_variant(position, m)
            .unwrap_or_else(|| refuse!(InvalidDrop, "The {name} cannot be dropped on {to}."))
    }
}
