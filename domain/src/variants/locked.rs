//! Positions in which the two armies can never meet.

use crate::pieces::Pawn;
use crate::{Bitboard, Color, Position, Role, Variant};

/// Whether none of `pieces` can ever capture another: they are pawns that block each other, and
/// bishops on a colour where the other side has none of them.
#[inline]
pub(super) fn rules_out_captures<V: Variant>(position: &Position<V>, pieces: Bitboard) -> bool {
    let placement = position.placement();
    let (pawns, bishops) = (placement.by_role(Role::PAWN), placement.by_role(Role::BISHOP));
    let is_harmless = |side: Color| {
        let (ours, theirs) = (placement.by_color(side), pieces & placement.by_color(!side));
        let meet_on = |shade: Bitboard| (ours & bishops & shade).any() && (theirs & shade).any();
        ((ours & pawns).shifted(Pawn::step(side)) & !pawns).is_empty()
            && (Pawn::attacks(side, ours & pawns) & theirs).is_empty()
            && !meet_on(Bitboard::DARK)
            && !meet_on(!Bitboard::DARK)
    };
    pieces == pawns | bishops
        && Color::ALL.into_iter().all(is_harmless)
        && position.en_passant().is_none()
}
