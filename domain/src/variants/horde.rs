use super::{KingRule, Variant};
use crate::pieces::Orthodox;
use crate::{Bitboard, Color, Position, Role, Warning};

/// White has 36 pawns and no king, and must mate. Black must take them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Horde;

impl Variant for Horde {
    type Pieces = Orthodox;
    const NAME: &'static str = "horde";
    const TITLE: &'static str = "Horde";
    const ALIASES: &'static [&'static str] = &["horde chess"];
    const START: &'static str =
        "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1";
    const DOUBLE_STEP_FROM_FIRST_RANK: bool = true;
    const COMPACT: bool = true;
    const WON_BY_MATE_ALONE: bool = false;

    #[inline(always)]
    fn king_rule(side: Color) -> KingRule {
        side.choose(KingRule::Common, KingRule::Royal)
    }

    #[inline(always)]
    fn winner(position: &Position<Self>) -> Option<Color> {
        position.placement().by_color(Color::White).is_empty().then_some(Color::Black)
    }

    /// With no king to help, White needs more than usual. It never denies a possible mate.
    fn has_winning_material(position: &Position<Self>, side: Color) -> bool {
        let role = |role| position.placement().by_role(role);
        let horde = position.placement().by_color(Color::White);
        let blockers = position.placement().by_color(Color::Black) & !role(Role::KING);
        let is_all = |squares: Bitboard| (horde & !squares).is_empty();
        let bishops = role(Role::BISHOP);
        let shade = [Bitboard::DARK, !Bitboard::DARK].into_iter().find(|&it| is_all(bishops & it));
        match shade {
            _ if side == Color::Black => true,
            _ if horde.is_empty() => false,
            // Even in a corner, the king has two squares of the other colour.
            Some(shade) => (blockers & !(bishops & shade)).many(),
            None if blockers.is_empty() => {
                horde.len() > if is_all(bishops | role(Role::KNIGHT)) { 2 } else { 1 }
            }
            // A lone knight closes none of those three squares.
            None if !horde.many() && is_all(role(Role::KNIGHT)) => blockers.len() >= 3,
            None => true,
        }
    }

    fn fault(position: &Position<Self>) -> Option<&'static str> {
        let kings = position.placement().by_piece(Role::KING.of(Color::White));
        kings.any().then_some("In Horde, White has no king.")
    }

    fn expects(warning: Warning) -> bool {
        match warning {
            Warning::PawnOnBackRank(squares) => (squares & Bitboard::rank(7)).is_empty(),
            _ => warning == Warning::TooMuchMaterial(Color::White),
        }
    }
}
