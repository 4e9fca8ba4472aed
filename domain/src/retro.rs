//! Un-moves: what can have been played last in standard chess.

use crate::{Bitboard, Color, Piece, Placement, Role, Square, attacks};

/// The squares from which a king or an officer can have come to `to`.
#[inline]
pub fn origins(piece: Piece, to: Square, occupied: Bitboard) -> Bitboard {
    attacks::of(piece, to, occupied) & !occupied
}

/// A move that may have been the last.
#[derive(Clone, Copy, Debug)]
pub struct LastMove {
    /// The board before it.
    pub before: Placement,
    /// The square that it passed over, if it is a pawn's double step.
    pub passed: Option<Square>,
}

/// Every move of `mover` that can have led to `placement`, but for those of the pieces on `unmoved`.
pub fn last_moves(placement: &Placement, mover: Color, unmoved: Bitboard) -> Vec<LastMove> {
    let (empty, pawn) = (!placement.occupied(), Role::PAWN.of(mover));
    let pawn_squares = !(Bitboard::rank(0) | Bitboard::rank(7));
    let mut moves = Vec::new();
    for piece in placement.pieces_on(placement.by_color(mover) & !unmoved) {
        let (to, mut lifted) = (piece.square, *placement);
        lifted.toggle(piece.role.of(mover), to.into());
        let mut add = |restored: &[(Piece, Square)], passed| {
            let mut before = lifted;
            restored.iter().for_each(|&(piece, square)| before.toggle(piece, square.into()));
            if before.attackers(before.king(!mover), mover, before.occupied()).is_empty() {
                moves.push(LastMove { before, passed });
            }
        };
        let victims = [Role::QUEEN, Role::ROOK, Role::BISHOP, Role::KNIGHT, Role::PAWN]
            .into_iter()
            .filter(|&role| role != Role::PAWN || pawn_squares.contains(to))
            .filter(|_| placement.by_color(!mover).len() < 16)
            .map(|role| (role.of(!mover), to));
        let back = |ranks: i8| {
            let square = to.offset(0, mover.choose(-ranks, ranks));
            square.filter(|&square| (empty & pawn_squares).contains(square))
        };

        if piece.role != Role::PAWN {
            for from in origins(piece.role.of(mover), to, !empty) {
                let moved = (piece.role.of(mover), from);
                add(&[moved], None);
                victims.clone().for_each(|victim| add(&[moved, victim], None));
            }
        }
        if piece.role == Role::PAWN || (piece.role != Role::KING && to.rank() == mover.rank(7)) {
            if let Some(behind) = back(1) {
                add(&[(pawn, behind)], None);
                if let Some(home) = back(2).filter(|home| home.rank() == mover.rank(1)) {
                    add(&[(pawn, home)], Some(behind));
                }
            }
            for from in attacks::pawn(!mover, to) & empty & pawn_squares {
                victims.clone().for_each(|victim| add(&[(pawn, from), victim], None));
                let is_en_passant = to.rank() == mover.rank(5) && back(-1).is_some();
                if let Some(behind) = back(1).filter(|_| is_en_passant) {
                    add(&[(pawn, from), (Role::PAWN.of(!mover), behind)], None);
                }
            }
        }
        let own = |square: Square| square.relative_to(mover);
        let rook = Role::ROOK.of(mover);
        for (king, beside, corner) in
            [(Square::G1, Square::F1, Square::H1), (Square::C1, Square::D1, Square::A1)]
        {
            let has_castled = (piece.role, to) == (Role::KING, own(king))
                && placement.piece_at(own(beside)) == Some(rook)
                && empty.contains(own(Square::E1))
                && empty.contains(own(corner));
            if has_castled {
                let king = (Role::KING.of(mover), own(Square::E1));
                add(&[king, (rook, own(beside)), (rook, own(corner))], None);
            }
        }
    }
    moves
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Position;

    #[test]
    fn every_move_of_random_games_is_found_again() {
        let mut rng = fastrand::Rng::with_seed(16);
        for _ in 0..60 {
            let mut position: Position = Position::default();
            for _ in 0..150 {
                let Some(m) = rng.choice(position.legal_moves()) else { break };
                let next = position.play(m);
                let found = last_moves(next.placement(), position.turn(), Bitboard::EMPTY);
                assert!(
                    found.iter().any(|it| it.before == *position.placement()),
                    "{position} {m}"
                );
                position = next;
            }
        }
    }
}
