//! Tells at a glance that the last position of an ordinary game is not dead.

use std::ops::ControlFlow::{Break, Continue};

use checkmate_domain::{Bitboard, Color, Position, Role, Square, attacks, with_cpu};

/// Play may be forced for a side with so few moves.
const FEW_MOVES: usize = 3;

/// A king or an officer that has so many squares is not shut in.
const ROOM: usize = 6;

/// Whether play is neither locked nor forced, so that the position is not dead.
///
/// Play is forced when the mover has few moves, or the other side has no piece but king and pawns.
/// A locked board has only kings, pawns and bishops. Such a position is still open if a king can walk
/// to a pawn, or if free play follows in the next two plies.
pub fn is_wide_open(position: &Position) -> bool {
    if has_choice(position) {
        return has_roamers(position) || can_free_a_pawn(position);
    }
    let is_free = |it: &Position| has_roamers(it) && has_choice(it);
    let after = |it: Position| it.legal_moves().into_iter().map(move |m| it.play(m));
    after(*position).any(|next| {
        (has_choice(&next) && can_free_a_pawn(&next))
            || (is_free(&next) && has_roamer_at_large(&next) && after(next).any(|it| is_free(&it)))
    })
}

fn has_choice(position: &Position) -> bool {
    let mut moves = 0;
    let count = |_| {
        moves += 1;
        if moves > FEW_MOVES { Break(()) } else { Continue(()) }
    };
    with_cpu!(|cpu| position.try_for_each_move_between(cpu, Bitboard::ALL, Bitboard::ALL, count))
        .is_break()
}

/// The pieces that a wall of pawns does not stop.
fn roamers(position: &Position) -> Bitboard {
    let of = |role| position.placement().by_role(role);
    of(Role::QUEEN) | of(Role::ROOK) | of(Role::KNIGHT)
}

/// Whether there is one, and the side that waits has more than king and pawns.
fn has_roamers(position: &Position) -> bool {
    let placement = position.placement();
    let waiting = placement.by_color(!position.turn()) & !placement.by_role(Role::PAWN);
    roamers(position).any() && waiting.many()
}

/// Whether one has room, and there is a file with no pawn for it to pass through.
fn has_roamer_at_large(position: &Position) -> bool {
    let placement = position.placement();
    let has_room = |it| (placement.attacks_from(it) & !placement.occupied()).len() >= ROOM;
    (0..8).any(|file| (Bitboard::file(file) & placement.by_role(Role::PAWN)).is_empty())
        && roamers(position).into_iter().any(has_room)
}

/// Whether both kings have room to wait, and one can walk to a pawn and take it, so that its own
/// pawn on that file runs through.
fn can_free_a_pawn(position: &Position) -> bool {
    let placement = position.placement();
    let pawns = |side| placement.by_piece(Role::PAWN.of(side));
    let guarded_by = |pieces: Bitboard| {
        pieces.into_iter().fold(Bitboard::EMPTY, |all, it| all | placement.attacks_from(it))
    };
    let has_room = |side: Color| {
        let closed = guarded_by(placement.by_color(!side)) | placement.occupied();
        walk(placement.king(side), !closed).len() >= ROOM
    };
    let frees = |side: Color, prey: Square| {
        let others = Bitboard::file(prey.file()) & placement.by_role(Role::PAWN) ^ prey;
        let is_behind = |pawn: Square| side.choose(pawn < prey, pawn > prey);
        side.choose(others.last(), others.first())
            .is_some_and(|it| pawns(side).contains(it) && is_behind(it))
    };
    let can_take = |side: Color| {
        let officers =
            placement.occupied() & !(placement.by_role(Role::PAWN) | placement.by_role(Role::KING));
        let fixed =
            Bitboard::from_iter(officers.into_iter().filter(|&it| !can_make_way(position, it)))
                | placement.by_role(Role::PAWN);
        let guarded = guarded_by(fixed & placement.by_color(!side));
        let prey = around(walk(placement.king(side), !(fixed | guarded))) & pawns(!side) & !guarded;
        prey.into_iter().any(|it| frees(side, it))
    };
    !position.is_check()
        && Color::ALL.into_iter().all(has_room)
        && Color::ALL.into_iter().any(can_take)
}

/// An officer that can only go to and fro on one line may guard a square for ever.
fn can_make_way(position: &Position, officer: Square) -> bool {
    let moves = position.placement().attacks_from(officer) & !position.placement().occupied();
    moves.first().is_some_and(|first| (moves & !attacks::line(officer, first)).any())
}

/// The squares that a king can get to over `open` ones.
fn walk(king: Square, open: Bitboard) -> Bitboard {
    let mut reached = Bitboard::of(king);
    while let more = reached | (around(reached) & open)
        && more != reached
    {
        reached = more;
    }
    reached
}

/// The squares, with their neighbours.
fn around(Bitboard(squares): Bitboard) -> Bitboard {
    let row =
        squares | (squares & !Bitboard::file(0).0) >> 1 | (squares & !Bitboard::file(7).0) << 1;
    Bitboard(row | row << 8 | row >> 8)
}
