//! What a piece attacks, and the lines between squares, with no position at hand.
//!
//! A slider attacks up to the first square of `occupied` in each direction, and that square too.
//! An added piece has [`Movement::attacks`](crate::pieces::Movement::attacks), and a whole board
//! has [`Placement::attackers`](crate::Placement::attackers).
//!
//! ```
//! use checkmate_domain::{Bitboard, Square, attacks};
//!
//! let blocked = attacks::rook(Square::A1, Bitboard::of(Square::A3) | Square::B1);
//! assert_eq!(blocked, attacks::between(Square::A1, Square::A4) | Square::B1);
//! ```

use crate::board::geometry;
use crate::cpu::{Cpu, Portable};
use crate::pieces::{King, Knight, Pawn, PieceType};
use crate::{Bitboard, Color, Piece, Role, Square};

/// The squares on which a pawn of `color` takes.
#[inline]
pub fn pawn(color: Color, from: Square) -> Bitboard {
    Pawn::MOVEMENT.leaps_from(color, from)
}

/// The squares that a knight attacks.
#[inline]
pub fn knight(from: Square) -> Bitboard {
    Knight::MOVEMENT.leaps_from(Color::White, from)
}

/// The squares that a bishop attacks.
#[inline]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    Portable.diagonal_attacks(from, occupied)
}

/// The squares that a rook attacks.
#[inline]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    Portable.orthogonal_attacks(from, occupied)
}

/// The squares that a queen attacks.
#[inline]
pub fn queen(from: Square, occupied: Bitboard) -> Bitboard {
    bishop(from, occupied) | rook(from, occupied)
}

/// The squares that a king attacks.
#[inline]
pub fn king(from: Square) -> Bitboard {
    King::MOVEMENT.leaps_from(Color::White, from)
}

/// The squares that any of these pawns of `color` attacks.
#[inline]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    Pawn::attacks(color, pawns)
}

/// The squares that any of these knights attacks.
#[inline]
pub fn knights(Bitboard(knights): Bitboard) -> Bitboard {
    let one = (knights >> 1 & 0x7f7f_7f7f_7f7f_7f7f) | (knights << 1 & 0xfefe_fefe_fefe_fefe);
    let two = (knights >> 2 & 0x3f3f_3f3f_3f3f_3f3f) | (knights << 2 & 0xfcfc_fcfc_fcfc_fcfc);
    Bitboard(one << 16 | one >> 16 | two << 8 | two >> 8)
}

/// The squares that any of these kings attacks.
#[inline]
pub fn kings(kings: Bitboard) -> Bitboard {
    let beside = (kings & !Bitboard::file(0)).shifted(-1) | (kings & !Bitboard::file(7)).shifted(1);
    beside | (beside | kings).shifted(8) | (beside | kings).shifted(-8)
}

/// The squares that an orthodox piece attacks. Any other attacks none.
#[inline]
pub fn of(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece.role {
        Role::PAWN => pawn(piece.color, from),
        Role::KNIGHT => knight(from),
        Role::BISHOP => bishop(from, occupied),
        Role::ROOK => rook(from, occupied),
        Role::QUEEN => queen(from, occupied),
        Role::KING => king(from),
        _ => Bitboard::EMPTY,
    }
}

/// The squares strictly between two on one file, rank or diagonal; none if they share no line.
#[inline]
pub fn between(one: Square, other: Square) -> Bitboard {
    geometry::between(one, other)
}

/// The squares from `origin` (left out) through `through` to the edge; none if they share no line.
#[inline]
pub fn ray(origin: Square, through: Square) -> Bitboard {
    geometry::ray(origin, through)
}

/// The whole line through two different squares, from edge to edge; none if they share no line.
#[inline]
pub fn line(one: Square, other: Square) -> Bitboard {
    ray(one, other) | ray(other, one)
}
