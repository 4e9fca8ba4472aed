//! Mates by a queen at close quarters.

use super::mate::Mate;
use crate::Role;

/// A queen checks from the next square on a diagonal. The king's own pieces fill the two squares
/// that she does not reach.
///
/// ```text
/// 8  . . . . . . . .      8  . . . . . . . .
/// 7  . . . . . . . .      7  . . . . . . . .
/// 6  . . . . p . . .      6  . . . . p . . .
/// 5  . . . p k . . .      5  . . . . k . . .
/// 4  . . . . . Q . .      4  . . P . . Q . .
/// 3  . . . . . . K .      3  . . . . . . K .
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . . . . . . . .      1  . . . . . . . .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: d5 is guarded, not filled.
pub(super) fn dovetail(mate: &Mate) -> bool {
    mate.checked_by(Role::QUEEN, mate.at(1, 1)) && mate.blocked(-1, 0) && mate.blocked(0, -1)
}

/// A queen checks from the next square on a rank or file. The king's own pieces fill the two
/// squares diagonally behind it.
///
/// ```text
/// 8  . . . r . r . .      8  . . . r . . . .
/// 7  . . . . k . . .      7  . . . . k . . N
/// 6  . . . . Q . . .      6  . . . . Q . . P
/// 5  . . . P . . . .      5  . . . P . . . .
/// 4  . . . . . . . .      4  . . . . . . . .
/// 3  . . . . . . . .      3  . . . . . . . .
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . . . . . . K .      1  . . . . . . K .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: f8 is guarded, not filled.
pub(super) fn swallows_tail(mate: &Mate) -> bool {
    mate.checked_by(Role::QUEEN, mate.at(0, 1)) && mate.blocked(-1, -1) && mate.blocked(1, -1)
}

/// A queen checks a king on the edge from two squares in front. The king's own pieces stand on
/// both sides of it.
///
/// ```text
/// 8  . . . r k r . .      8  . . . r k . . .
/// 7  . . . . . . . .      7  . . . . . . . N
/// 6  . . . . Q . . .      6  . . . . Q . . .
/// 5  . . . . . . . .      5  . . . . . . . .
/// 4  . . . . . . . .      4  . . . . . . . .
/// 3  . . . . . . . .      3  . . . . . . . .
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . . . . . . K .      1  . . . . . . K .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: one shoulder is bare.
pub(super) fn epaulette(mate: &Mate) -> bool {
    mate.on_edge()
        && mate.checked_by(Role::QUEEN, mate.at(0, 2))
        && mate.blocked(-1, 0)
        && mate.blocked(1, 0)
}

/// The king stands on the edge, next to the corner. A queen checks it from the square in front of
/// the corner, protected by a pawn two squares in front of the king.
///
/// ```text
/// 8  . . . . . r k .      8  . . . . . r k .
/// 7  . . . . . . p Q      7  . . . . . . p Q
/// 6  . . . . . . P .      6  . . . . . . . .
/// 5  . . . . . . . .      5  . . . . . . N .
/// 4  . . . . . . . .      4  . . . . . . . .
/// 3  . . . . . . . .      3  . . . . . . . .
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . . . . . . K .      1  . . . . . . K .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: a knight protects the queen.
pub(super) fn damiano(mate: &Mate) -> bool {
    mate.corner_is_at(1)
        && mate.checked_by(Role::QUEEN, mate.at(1, 1))
        && (mate.guards_of(Role::PAWN, mate.at(1, 1)) & mate.at(0, 2)).any()
}
