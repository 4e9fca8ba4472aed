//! What a square is worth to the piece that stands on it, in hundredths of a pawn.

use checkmate_domain::{Color, Role, Square};

/// For any piece but the king.
pub(super) fn placing(role: Role, side: Color, square: Square) -> i32 {
    let advance = advance(side, square);
    match role {
        Role::PAWN => {
            let holds_centre = centrality(square) >= 5 && (3..=4).contains(&square.file());
            2 * (advance - 1).pow(2) + 20 * i32::from(holds_centre)
        }
        Role::ROOK => 3 * inwards(square.file()) + 15 * i32::from(advance == 6),
        Role::QUEEN => centrality(square),
        _ => 6 * centrality(square) - 12 * i32::from(advance == 0),
    }
}

/// For a king that has attackers to fear.
pub(super) fn shelter(side: Color, king: Square) -> i32 {
    let is_tucked_away = !(3..=5).contains(&king.file());
    25 * i32::from(is_tucked_away) - 30 * advance(side, king)
}

/// Drives the losing king to a corner, and brings the other up to it.
pub(super) fn hunt(hunter: Square, quarry: Square) -> i32 {
    let distance = hunter.file().abs_diff(quarry.file()) + hunter.rank().abs_diff(quarry.rank());
    15 * (6 - centrality(quarry)) + 10 * (14 - i32::from(distance))
}

/// For a king that wins in the centre.
pub(super) fn climb(king: Square) -> i32 {
    let height = inwards(king.file()).min(inwards(king.rank()));
    50 * height.pow(2)
}

/// For a king that wins on the eighth rank.
pub(super) fn race(king: Square) -> i32 {
    let rank = i32::from(king.rank());
    100 * rank + 20 * rank.pow(2)
}

/// 0 in a corner, and 6 in the centre.
pub(super) fn centrality(square: Square) -> i32 {
    inwards(square.file()) + inwards(square.rank())
}

fn advance(side: Color, square: Square) -> i32 {
    square.relative_to(side).rank().into()
}

fn inwards(line: u8) -> i32 {
    line.min(7 - line).into()
}
