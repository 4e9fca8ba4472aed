//! Mates by rooks, or by queens that act as rooks.

use super::mate::Mate;
use crate::{Bitboard, Role, Square};

/// A rook or queen checks along the first or last rank, and the king's own pieces fill at least
/// two of the squares in front of it.
///
/// ```text
/// 8  . . . R . . k .      8  . . . R . . k .
/// 7  . . . . . p p p      7  . . . . . . . p
/// 6  . . . . . . . .      6  . . . . . K . .
/// 5  . . . . . . . .      5  . . . . . . . .
/// 4  . . . . . . . .      4  . . . . . . . .
/// 3  . . . . . . . .      3  . . . . . . . .
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . . . . . . K .      1  . . . . . . . .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: the white king, not a wall of black pieces, closes the seventh rank.
pub(super) fn back_rank(mate: &Mate) -> bool {
    checked_along_the_edge(mate)
        && mate.row(0) == Bitboard::rank(mate.king.rank())
        && (mate.field() & mate.row(1) & mate.defenders()).many()
}

/// Two rooks stand side by side on the line in front of a king on the edge, and one of them
/// checks.
///
/// ```text
/// 8  . . . . . r k .      8  . . . . . r k r
/// 7  . . . . . . R R      7  R . . . . . R .
/// 6  . . . . . . . .      6  . . . . . . . .
/// 5  . . . . . . . .      5  . . . . . . . .
/// 4  . . . . . . . .      4  . . . . . . . .
/// 3  . . . . . . . .      3  . . . . . . . .
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . . . . . . K .      1  . . . . . . K .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: the second rook only protects the first, from afar.
pub(super) fn blind_swine(mate: &Mate) -> bool {
    mate.on_edge()
        && mate.checked_by(Role::ROOK, mate.at(0, 1))
        && (mate.attacking(Role::ROOK) & mate.at(1, 1)).any()
}

/// A rook checks along the edge from the next square. A queen protects it from two squares away on
/// the diagonal, so that the two stand in opposite corners of a box round the king.
///
/// ```text
/// 8  . . . R k . . .      8  . . . R k . . .
/// 7  . . . . . . . .      7  . . . . . p . .
/// 6  . . . . . Q . .      6  . . . . . . . .
/// 5  . . . . . . . .      5  . . . . . . Q .
/// 4  . . . . . . . .      4  . . . . . . . .
/// 3  . . . . . . . .      3  . . . . . . . .
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . . . . . . K .      1  . . . . . . K .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: the queen is a square too far to close the box.
pub(super) fn kill_box(mate: &Mate) -> bool {
    mate.on_edge()
        && mate.checked_by(Role::ROOK, mate.at(-1, 0))
        && (mate.guards_of(Role::QUEEN, mate.at(-1, 0)) & mate.at(1, 2)).any()
}

/// A rook or queen checks along the edge. Another, on the next line, guards every square in front
/// of the king.
///
/// ```text
/// 8  R . . . k . . .      8  R . . . k . . .
/// 7  . R . . . . . .      7  . . . . p p . .
/// 6  . . . . . . . .      6  . . . . . . . .
/// 5  . . . . . . . .      5  . . . . . . . .
/// 4  . . . . . . . .      4  . . . . . . . .
/// 3  . . . . . . . .      3  . . . . . . . .
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . . . . . . K .      1  . . . R . . K .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: the second rook guards d7 from below, and pawns fill the rest.
pub(super) fn ladder(mate: &Mate) -> bool {
    let closes_front = |rung: Square| mate.covered_by(rung.into(), mate.field() & mate.row(1));
    checked_along_the_edge(mate)
        && (mate.heavy_pieces() & mate.row(1)).into_iter().any(closes_front)
}

/// Whether a rook or queen checks along the edge that is behind the king.
pub(super) fn checked_along_the_edge(mate: &Mate) -> bool {
    mate.on_edge() && (mate.checkers & mate.heavy_pieces() & mate.row(0)).any()
}
