//! Mates that need a knight.

use super::mate::Mate;
use super::rooks::checked_along_the_edge;
use crate::{Bitboard, Role};

/// A knight gives check, and the king's own pieces fill every square next to it.
///
/// ```text
/// 8  . . . . . . r k      8  . . . . . . r k
/// 7  . . . . . N p p      7  . . . . . N p .
/// 6  . . . . . . . .      6  . . . . . . . .
/// 5  . . . . . . . .      5  . . . . . . . .
/// 4  . . . . . . . .      4  . . . . . . . .
/// 3  . . . . . . . .      3  . . . B . . . .
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . . . . . . K .      1  . . . . . . K .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: h7 is guarded, not filled.
pub(super) fn smothered(mate: &Mate) -> bool {
    mate.checked_by(Role::KNIGHT, Bitboard::ALL) && mate.flights().is_empty()
}

/// A rook or queen checks along the edge. The king's own piece stands in front of it, and a knight
/// guards the squares on both sides of that piece.
///
/// ```text
/// 8  . . . . . . . .      8  . . . . . . . .
/// 7  . . . . N . p k      7  . . . . . K p k
/// 6  . . . . . . . .      6  . . . . . . . .
/// 5  . . . . . . . .      5  . . . . . . . .
/// 4  . . . . . . . .      4  . . . . . . . .
/// 3  . . . . . . . R      3  . . . . . . . R
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . . . . . . K .      1  . . . . . . . .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: the king guards g8 and g6 in place of a knight.
pub(super) fn anastasia(mate: &Mate) -> bool {
    checked_along_the_edge(mate)
        && mate.blocked(0, 1)
        && (mate.attacking(Role::KNIGHT) & mate.at(0, 3)).any()
}

/// A rook checks a cornered king from the next square. A knight, two squares away on the diagonal,
/// protects the rook and guards the last flight.
///
/// ```text
/// 8  . . . . . . . k      8  . . . . . . r k
/// 7  . . . . . . . R      7  . . . . . . . R
/// 6  . . . . . N . .      6  . . . . . . . .
/// 5  . . . . . . . .      5  . . . . . . N .
/// 4  . . . . . . . .      4  . . . . . . . .
/// 3  . . . . . . . .      3  . . . . . . . .
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . . . . . . K .      1  . . . . . . K .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: the knight protects the rook, but does not guard g8.
pub(super) fn arabian(mate: &Mate) -> bool {
    mate.corner_is_at(0)
        && mate.checked_by(Role::ROOK, mate.at(0, 1))
        && (mate.attacking(Role::KNIGHT) & mate.at(-2, 2)).any()
}

/// A rook checks from the next square. A knight, also next to the king, protects it, and a pawn
/// protects the knight.
///
/// ```text
/// 8  . . . . R . . .      8  . . . . R . . .
/// 7  . . . . k p . .      7  . . . . k p . .
/// 6  . . . . . N . .      6  . . . . . N . .
/// 5  . . . . P . . .      5  . . . . K . . .
/// 4  . . . . . . . .      4  . . . . . . . .
/// 3  . . . . . . . .      3  . . . . . . . .
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . . . . . . K .      1  . . . . . . . .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: the king, not a pawn, protects the knight.
pub(super) fn hook(mate: &Mate) -> bool {
    let knights = || mate.guards_of(Role::KNIGHT, mate.at(0, 1)) & mate.field();
    mate.checked_by(Role::ROOK, mate.at(0, 1)) && mate.guards_of(Role::PAWN, knights()).any()
}

/// A protected rook checks a king on the edge from the square in front. A knight right behind the
/// rook guards the squares on both sides of the king.
///
/// ```text
/// 8  . . . . k . . .      8  . . . r k . . .
/// 7  . . . . R . . .      7  . . . . R . . .
/// 6  . . . P N . . .      6  . . . . . . N .
/// 5  . . . . . . . .      5  . . . . . . . .
/// 4  . . . . . . . .      4  . . . . . . . .
/// 3  . . . . . . . .      3  . . . . . . . .
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . . . . . . K .      1  . . . . . . K .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: the knight guards just one side.
pub(super) fn vukovic(mate: &Mate) -> bool {
    mate.on_edge()
        && mate.checked_by(Role::ROOK, mate.at(0, 1))
        && (mate.attacking(Role::KNIGHT) & mate.at(0, 2)).any()
}
