//! The rights of a diagram that says nothing of them, by article 16 of the composers' Codex.

use crate::{Bitboard, Color, Piece, Placement, Position, Role, Setup, Square, attacks};

/// How far back the play is traced: each side's last move.
const PLIES: u32 = 2;

/// `position` with each castling right that its last moves do not disprove, and with an en passant
/// right if they prove one. The kings and rooks on `moved` are known to have moved.
///
/// ```
/// use checkmate_domain::{Bitboard, Position, solver::with_rights_by_convention};
///
/// let rights = |diagram: &str| {
///     let position: Position = diagram.parse().unwrap();
///     with_rights_by_convention(&position, Bitboard::EMPTY).castling_rooks().len()
/// };
/// // Black's pawns are at home, so the last move was the king's or the rook's.
/// assert_eq!(rights("r3k3/p1p5/Q3K3/8/8/8/8/8 w"), 0);
/// assert_eq!(rights("r3k3/p7/Q1p1K3/8/8/8/8/8 w"), 1);
/// ```
pub fn with_rights_by_convention(position: &Position, moved: Bitboard) -> Position {
    let (placement, mover) = (position.placement(), !position.turn());
    let may_castle = |&rook: &Square| {
        let color = if rook.rank() == 0 { Color::White } else { Color::Black };
        let king = Square::E1.relative_to(color);
        let both = Bitboard::of(king) | rook;
        // A board with no past at all proves nothing about its kings.
        placement.piece_at(king) == Some(Role::KING.of(color))
            && placement.piece_at(rook) == Some(Role::ROOK.of(color))
            && (both & moved).is_empty()
            && (has_past(placement, mover, both, PLIES)
                || !has_past(placement, mover, Bitboard::EMPTY, PLIES))
    };
    let corners = [Square::A1, Square::H1, Square::A8, Square::H8];
    let mut setup = Setup::from(*position);
    setup.set_castling_rooks(corners.into_iter().filter(may_castle).collect());

    let mut possible = last_moves(placement, mover, Bitboard::EMPTY)
        .into_iter()
        .filter(|last| has_past(&last.before, !mover, Bitboard::EMPTY, PLIES - 1));
    if let (Some(LastMove { passed: Some(passed), .. }), None) = (possible.next(), possible.next())
    {
        setup.set_en_passant(Some(passed));
    }
    setup.draft
}

/// Whether `plies` moves can be taken back, `mover`'s first, while the pieces on `unmoved` stay.
fn has_past(placement: &Placement, mover: Color, unmoved: Bitboard, plies: u32) -> bool {
    let goes_on = |last: &LastMove| has_past(&last.before, !mover, unmoved, plies - 1);
    plies == 0 || last_moves(placement, mover, unmoved).iter().any(goes_on)
}

/// A move that may have been the last.
struct LastMove {
    before: Placement,
    /// The square that it passed over, if it is a pawn's double step.
    passed: Option<Square>,
}

/// Every move of `mover` that can have led to `placement`, but for those of the pieces on `unmoved`.
fn last_moves(placement: &Placement, mover: Color, unmoved: Bitboard) -> Vec<LastMove> {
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
            for from in placement.attacks_from(to) & empty {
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

    fn completed(diagram: &str) -> String {
        let position = with_rights_by_convention(&diagram.parse().unwrap(), Bitboard::EMPTY);
        position.to_string().split(' ').skip(2).take(2).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn castling_stands_unless_a_last_move_disproves_it() {
        for (diagram, rights) in [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", "KQkq -"),
            ("r3k3/p1p5/Q3K3/8/8/8/8/8 w", "- -"),
            // Either rook may have moved, so neither right is disproved.
            ("r3k2r/p6p/4K3/8/8/8/8/8 w", "kq -"),
            // The pawn on d6 cannot have come from d7, where it would have checked.
            ("4k2r/2P1P2p/3pK3/8/8/8/8/8 w", "- -"),
            // Black's king may have taken the piece that White had just moved.
            ("k7/8/8/8/8/8/8/4K2R w", "K -"),
            // Black's last move was a pawn's step, and White's the king's or the rook's.
            ("kb6/pp6/8/8/8/8/8/4K2R b", "- -"),
        ] {
            assert_eq!(completed(diagram), rights, "{diagram}");
        }
    }

    #[test]
    fn en_passant_stands_only_if_no_other_last_move_does() {
        assert_eq!(completed("kb6/ppp5/5P1P/5PpK/8/8/8/8 w"), "- g6");
        // The pawn may have come from h6 with a capture, or from g6, where it gave no check.
        assert_eq!(completed("kb6/ppp5/5P2/5PpK/8/8/8/8 w"), "- -");
        assert_eq!(completed("kb6/ppp5/5P1P/5Pp1/8/8/8/7K w"), "- -");
    }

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
