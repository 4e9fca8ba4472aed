//! The problemists' terms, which speak of economy and not of shape.

use super::mate::Mate;
use crate::detector::Obstacle;
use crate::{Bitboard, Role};

/// The king's square and each square next to it is closed for just one reason: one guard, or one
/// of the king's own pieces. That piece may also be attacked by its pinner if the mate needs the
/// pin. A double check is allowed if either check alone could be met by a capture or block.
///
/// ```text
/// 8  . . . R . . k .      8  . . . R . . k .
/// 7  . . . . . p p p      7  . . . . . p p p
/// 6  . . . . . . . .      6  . . . . . . . .
/// 5  . . . . . . . .      5  . . . . . . . .
/// 4  . . . . . . . .      4  . . . . . . . .
/// 3  . . . . . . . .      3  . . . B . . . .
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . N . . . . K .      1  . . . . . . K .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: h7 is both filled and attacked.
pub(super) fn pure(mate: &Mate) -> bool {
    let checks_are_needed = !mate.checkers.many() || each_check_could_be_met(mate);
    checks_are_needed
        && mate.field().into_iter().all(|square| {
            let guards = mate.guards(square.into());
            if mate.defenders().contains(square) {
                guards.into_iter().all(|guard| {
                    mate.shields_from(square, guard) && needed_pinners(mate).contains(guard)
                })
            } else {
                guards.len() == 1
            }
        })
}

/// A pure mate in which each of the winner's pieces, except perhaps king and pawns, checks, guards
/// a flight or makes a pin that the mate needs.
///
/// ```text
/// 8  . . . R . . k .      8  . . . R . . k .
/// 7  . . . . . p p p      7  . . . . . p p p
/// 6  . . . . . . . .      6  . . . . . . . .
/// 5  . . . . . . . .      5  . . . . . . . .
/// 4  . . . . . . . .      4  . . . . . . . .
/// 3  . . . . . . . .      3  . . . . . . . .
/// 2  P . . . . . . .      2  . . . . . . . .
/// 1  . . . . . . K .      1  . N . . . . K .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: the mate is pure, but the knight is idle.
pub(super) fn model(mate: &Mate) -> bool {
    let excused = mate.attacking(Role::KING) | mate.attacking(Role::PAWN);
    pure(mate) && (idle_pieces(mate) & mate.placement.by_color(mate.winner) & !excused).is_empty()
}

/// A pure mate in which every piece of both colours takes part, kings and pawns too. A defender
/// takes part by filling a square next to its king.
///
/// ```text
/// 8  R . . . k . . .      8  R . . . k . . .
/// 7  . . . . . . . .      7  . . . . . . . .
/// 6  . . . . K . . .      6  . . . . K . . .
/// 5  . . . . . . . .      5  . . . . . . . .
/// 4  . . . . . . . .      4  . . . . . . . p
/// 3  . . . . . . . .      3  . . . . . . . .
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . . . . . . . .      1  . . . . . . . .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: it is a model mate, but the black pawn is idle.
pub(super) fn ideal(mate: &Mate) -> bool {
    pure(mate) && idle_pieces(mate).is_empty()
}

/// More than one piece gives check, so only a king move could have helped.
///
/// ```text
/// 8  . . r k . . . .      8  . . r k . . . .
/// 7  . . p . . . . .      7  . . p . . . . .
/// 6  . . . . . . . .      6  . . . . . . . .
/// 5  . . . . . . B .      5  . . . . . . . .
/// 4  . . . . . . . .      4  . . . . . . . .
/// 3  . . . . . . . .      3  . . . . . . . .
/// 2  . . . . . . . .      2  . . . . . . . .
/// 1  . . . R R . K .      1  . . . R R . K .
///    a b c d e f g h         a b c d e f g h
/// ```
///
/// Near miss: the rook checks alone.
pub(super) fn double_check(mate: &Mate) -> bool {
    mate.checkers.many()
}

/// The pieces that pin a defender which could otherwise take the checker or block.
fn needed_pinners(mate: &Mate) -> Bitboard {
    let pins = mate.defences().iter().filter(|defence| defence.reason == Obstacle::Pinned);
    pins.flat_map(|defence| &defence.by).map(|pinner| pinner.square).collect()
}

fn each_check_could_be_met(mate: &Mate) -> bool {
    mate.checkers.into_iter().all(|checker| {
        mate.defences().iter().any(|defence| {
            defence.reason == Obstacle::DoubleCheck
                && defence.by.iter().all(|left| left.square != checker)
        })
    })
}

fn idle_pieces(mate: &Mate) -> Bitboard {
    let attacking = mate.checkers | mate.guards(mate.flights()) | needed_pinners(mate);
    let blocking = mate.field() & mate.defenders();
    mate.placement.occupied() & !(attacking | blocking | mate.king)
}
