//! Mates that need a bishop.

use super::mate::Mate;
use crate::board::geometry::lines;
use crate::{Bitboard, Role, Square};

/// One bishop checks and another guards flights along a diagonal that crosses the first. The
/// king's own pieces fill every square that the two leave open.
///
/// ```text
/// 8  . . k r . . . .      8  . . k r . . . .
/// 7  . . . p . . . .      7  . . . p . . . .
/// 6  B . . . . . . .      6  B . . . . . . .
/// 5  . . . . . . . .      5  . . . . . . . .
/// 4  . . . . . B . .      4  . . . . . Q . .
/// 3  . . . . . . . .      3  . . . . . . . .
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . . . . . . K .      1  . . . . . . K .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: a queen does the work of the second bishop.
pub(super) fn boden(mate: &Mate) -> bool {
    bishop_pair(mate, Diagonals::Crossing)
}

/// One bishop checks and another guards flights along the diagonal next to it. The king's own
/// pieces fill every square that the two leave open.
///
/// ```text
/// 8  . . . . . . . k      8  . . . . . . . k
/// 7  . . . . . . . p      7  . . . . . . . .
/// 6  . . . . . . . .      6  . . . . . . K .
/// 5  . . . B . . . .      5  . . . B . . . .
/// 4  . . . . . . . .      4  . . . . . . . .
/// 3  . . B . . . . .      3  . . B . . . . .
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . . . . . . K .      1  . . . . . . . .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: the bishops need their king to guard h7.
pub(super) fn double_bishop(mate: &Mate) -> bool {
    bishop_pair(mate, Diagonals::Parallel)
}

/// A rook checks along the edge from the next square. A bishop protects it through the square in
/// front of the king, and the king's own piece fills the flight on the far side.
///
/// ```text
/// 8  . . . R k b . .      8  . . . R k b . .
/// 7  . . . . . p . .      7  . . . . p p . .
/// 6  . . . . . . . .      6  . . . . . . . .
/// 5  . . . . . . B .      5  B . . . . . . .
/// 4  . . . . . . . .      4  . . . . . . . .
/// 3  . . . . . . . .      3  . . . . . . . .
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . . . . . . K .      1  . . . . . . K .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: the bishop protects the rook from the other side, and guards no flight.
pub(super) fn opera(mate: &Mate) -> bool {
    mate.on_edge()
        && mate.checked_by(Role::ROOK, mate.at(-1, 0))
        && (mate.guards_of(Role::BISHOP, mate.at(-1, 0)) & mate.guards(mate.at(0, 1))).any()
        && mate.blocked(1, 1)
}

/// A bishop checks a cornered king. A rook on the next file or rank guards one flight beside the
/// king, and the king's own piece fills the other.
///
/// ```text
/// 8  . . . . . . . k      8  . . . . . . . k
/// 7  . . . . . . . p      7  . . . . . . . p
/// 6  . . . . . B . .      6  . . . . . B . N
/// 5  . . . . . . . .      5  . . . . . . . .
/// 4  . . . . . . . .      4  . . . . . . . .
/// 3  . . . . . . . .      3  . . . . . . . .
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . K . . . . R .      1  . K . . . . . .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: a knight guards g8 in place of the rook.
pub(super) fn morphy(mate: &Mate) -> bool {
    mate.corner_is_at(0)
        && mate.checked_by(Role::BISHOP, Bitboard::ALL)
        && (mate.guards_of(Role::ROOK, mate.at(-1, 0)) & mate.column(-1)).any()
        && mate.blocked(0, 1)
}

/// The king stands on the edge, next to the corner. A rook checks it from the front, at a
/// distance, and a bishop guards the corner.
///
/// ```text
/// 8  . . . . . r k .      8  . . . . . r k r
/// 7  . . . . . p . p      7  . . . . . p . p
/// 6  . . . . . . . .      6  . . . . . . . B
/// 5  . . . . . . . .      5  . . . . . . . .
/// 4  . . . . . . . .      4  . . . . . . . .
/// 3  . . . . . . . .      3  . . . . . . . .
/// 2  . B . . . . . .      2  . . . . . . . .
/// 1  . K . . . . R .      1  . K . . . . R .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: Black's own rook fills the corner.
pub(super) fn pillsbury(mate: &Mate) -> bool {
    mate.corner_is_at(1)
        && mate.checked_by(Role::ROOK, mate.column(0) & !mate.field())
        && mate.guards_of(Role::BISHOP, mate.at(1, 0) & mate.flights()).any()
}

/// A rook or queen checks a cornered king along one edge, at a distance. A bishop guards the
/// flight on the other edge, and the king's own piece fills the diagonal one.
///
/// ```text
/// 8  . . . . . . . k      8  . . . . . . r k
/// 7  . . . . . . p .      7  . . . . . . p .
/// 6  . . . . . . . .      6  . . . . . . . .
/// 5  . . . . . . . Q      5  . . . . . . . Q
/// 4  . . B . . . . .      4  . . B . . . . .
/// 3  . . . . . . . .      3  . . . . . . . .
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . . . . . . K .      1  . . . . . . K .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: Black's own rook fills g8, so the bishop is idle.
pub(super) fn greco(mate: &Mate) -> bool {
    mate.corner_is_at(0)
        && (mate.checkers & mate.heavy_pieces() & mate.column(0) & !mate.field()).any()
        && mate.blocked(-1, 1)
        && mate.guards_of(Role::BISHOP, mate.at(-1, 0) & mate.flights()).any()
}

#[derive(Clone, Copy, PartialEq)]
enum Diagonals {
    Parallel,
    Crossing,
}

/// Whether a checking bishop and one of the other colour guard every flight between them.
fn bishop_pair(mate: &Mate, wanted: Diagonals) -> bool {
    let is_pair = |checker: Square, partner: Square| {
        let guarded = mate.placement.attacks_from(partner) & mate.flights();
        let check_rises = lines(checker).rising.contains(mate.king);
        let guard_rises = (lines(partner).rising & guarded).any();
        let diagonals =
            if check_rises == guard_rises { Diagonals::Parallel } else { Diagonals::Crossing };
        diagonals == wanted
            && guarded.any()
            && Bitboard::DARK.contains(checker) != Bitboard::DARK.contains(partner)
            && mate.covered_by(Bitboard::of(checker) | partner, mate.flights())
    };
    let bishops = mate.attacking(Role::BISHOP);
    (bishops & mate.checkers)
        .into_iter()
        .any(|checker| bishops.into_iter().any(|partner| is_pair(checker, partner)))
}
