//! The order in which chess.js lists moves, so that a seeded choice among them is the same.

use checkmate_domain::{CastlingSide, Move, Role};

/// Files and ranks, clockwise from just after the west.
const DIRECTIONS: [(i8, i8); 16] = [
    (-2, 1),
    (-1, 1),
    (-1, 2),
    (0, 1),
    (1, 2),
    (1, 1),
    (2, 1),
    (1, 0),
    (2, -1),
    (1, -1),
    (1, -2),
    (0, -1),
    (-1, -2),
    (-1, -1),
    (-2, -1),
    (-1, 0),
];

/// By origin from a8, a pawn's advances first, then by direction, distance and promotion. Castling
/// comes last.
pub fn key(m: &Move) -> u32 {
    if let Some(side) = m.castling_side() {
        return u32::MAX - u32::from(side == CastlingSide::Kingside);
    }
    let files = m.to().file() as i8 - m.from().file() as i8;
    let ranks = m.to().rank() as i8 - m.from().rank() as i8;
    let step =
        if m.role() == Role::KNIGHT { (files, ranks) } else { (files.signum(), ranks.signum()) };
    let direction = match DIRECTIONS.iter().position(|&it| it == step) {
        Some(place) if m.role() != Role::PAWN || files != 0 => 1 + place as u8,
        _ => 0,
    };
    let pieces = [Role::PAWN, Role::KNIGHT, Role::BISHOP, Role::ROOK, Role::QUEEN, Role::KING];
    let arriving = m.arriving().and_then(|role| pieces.iter().position(|&it| it == role));
    let distance = files.unsigned_abs().max(ranks.unsigned_abs());
    u32::from_be_bytes([
        m.from().index() as u8 ^ 56,
        direction,
        distance,
        arriving.unwrap_or(0) as u8,
    ])
}
