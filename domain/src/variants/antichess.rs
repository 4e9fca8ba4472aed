use super::{KingRule, Variant};
use crate::pieces::Orthodox;
use crate::{Bitboard, Color, Position, Role};

/// A capture must be made, and a side that is left with no piece or no move wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Antichess;

impl Variant for Antichess {
    type Pieces = Orthodox;
    const NAME: &'static str = "antichess";
    const TITLE: &'static str = "Antichess";
    const ALIASES: &'static [&'static str] = &["anti", "giveaway", "giveaway chess"];
    const START: &'static str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";
    const PROMOTIONS: &'static [Role] =
        &[Role::QUEEN, Role::ROOK, Role::BISHOP, Role::KNIGHT, Role::KING];
    const MUST_CAPTURE: bool = true;
    const STALEMATED_SIDE_WINS: bool = true;
    const COMPACT: bool = true;
    const WON_BY_MATE_ALONE: bool = false;

    #[inline(always)]
    fn king_rule(_: Color) -> KingRule {
        KingRule::Common
    }

    #[inline(always)]
    fn winner(position: &Position<Self>) -> Option<Color> {
        Color::ALL.into_iter().find(|&side| position.placement().by_color(side).is_empty())
    }

    /// A side needs the other to be able to take all its pieces.
    fn has_winning_material(position: &Position<Self>, side: Color) -> bool {
        let placement = position.placement();
        let (ours, theirs) = (placement.by_color(side), placement.by_color(!side));
        if let Some(winner) = Self::winner(position) {
            winner == side
        } else if ours | theirs == placement.by_role(Role::BISHOP) {
            let can_be_taken =
                |shade: Bitboard| (ours & shade).is_empty() || (theirs & shade).any();
            can_be_taken(Bitboard::DARK) && can_be_taken(!Bitboard::DARK)
        } else if ours | theirs == placement.by_role(Role::KNIGHT) && (ours | theirs).len() == 2 {
            // A knight changes colour with each move, so only one of the two can ever capture.
            let mover_captures = ((ours | theirs) & Bitboard::DARK).len() == 1;
            mover_captures != (position.turn() == side)
        } else {
            true
        }
    }

    fn fault(position: &Position<Self>) -> Option<&'static str> {
        position.placement().occupied().is_empty().then_some("The board is empty.")
    }
}
