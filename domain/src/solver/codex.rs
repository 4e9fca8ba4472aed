//! The rights of a diagram that says nothing of them, by article 16 of the composers' Codex.

use crate::retro::{UnMove, un_moves};
use crate::{Bitboard, Color, MoveKind, Placement, Position, Role, Setup, Square, attacks};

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

    let mut possible = un_moves(placement, mover, Bitboard::ALL)
        .into_iter()
        .filter(|last| has_past(&last.before, !mover, Bitboard::EMPTY, PLIES - 1));
    if let (Some(UnMove { kind: MoveKind::DoubleStep, from, to, .. }), None) =
        (possible.next(), possible.next())
    {
        setup.set_en_passant(attacks::between(from, to).first());
    }
    setup.draft
}

/// Whether `plies` moves can be taken back, `mover`'s first, while the pieces on `unmoved` stay.
fn has_past(placement: &Placement, mover: Color, unmoved: Bitboard, plies: u32) -> bool {
    let goes_on = |last: &UnMove| has_past(&last.before, !mover, unmoved, plies - 1);
    plies == 0 || un_moves(placement, mover, !unmoved).iter().any(goes_on)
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
}
