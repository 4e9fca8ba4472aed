use super::locked::rules_out_captures;
use super::{Form, FormId, KingRule, Standard, Variant};
use crate::cpu::{Cpu, Portable};
use crate::pieces::Orthodox;
use crate::{Bitboard, Color, Position, Role};

/// A capture must be made, and a side that is left with no piece or no move wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Antichess(FormId);

/// As the Internet Chess Club plays it, with castling.
const GIVEAWAY: Form = Form::of::<Antichess>()
    .named("giveaway", "Giveaway", &["giveaway chess"])
    .with_castling(Standard::START);

/// As the Free Internet Chess Server plays it: at a stalemate, the side with fewer pieces wins.
const SUICIDE: Form = Form::of::<Antichess>().named("suicide", "Suicide", &["suicide chess"]);

impl Variant for Antichess {
    type Pieces = Orthodox;
    const NAME: &'static str = "antichess";
    const TITLE: &'static str = "Antichess";
    const ALIASES: &'static [&'static str] = &["anti"];
    const START: &'static str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";
    const PROMOTIONS: &'static [Role] =
        &[Role::QUEEN, Role::ROOK, Role::BISHOP, Role::KNIGHT, Role::KING];
    const MUST_CAPTURE: bool = true;
    const STALEMATED_SIDE_WINS: bool = true;
    const COMPACT: bool = true;
    const WON_BY_MATE_ALONE: bool = false;
    const FORMS: &'static [Form] = &[
        Form::of::<Self>().named("antichess960", "Antichess960", &[]).shuffled(),
        GIVEAWAY,
        GIVEAWAY.named("giveaway960", "Giveaway960", &[]).shuffled(),
        SUICIDE,
    ];

    #[inline(always)]
    fn form(&self) -> FormId {
        self.0
    }

    fn with_form(self, form: FormId) -> Self {
        Self(form)
    }

    #[inline(always)]
    fn king_rule(_: Color) -> KingRule {
        KingRule::Common
    }

    #[inline(always)]
    fn winner(position: &Position<Self>) -> Option<Color> {
        Color::ALL.into_iter().find(|&side| position.placement().by_color(side).is_empty())
    }

    fn stalemate_winner(position: &Position<Self>, stalemated: Color) -> Option<Color> {
        if position.form().name != SUICIDE.name {
            return Some(stalemated);
        }
        let count = |side| position.placement().by_color(side).len();
        Color::ALL.into_iter().find(|&side| count(side) < count(!side))
    }

    /// A side needs the other to be able to take all its pieces, or else a stalemate.
    fn has_winning_material(position: &Position<Self>, side: Color) -> bool {
        let placement = position.placement();
        let (ours, theirs) = (placement.by_color(side), placement.by_color(!side));
        if let Some(winner) = Self::winner(position) {
            winner == side
        } else if rules_out_captures(position, ours | theirs) {
            // A bishop that can move can always move back, so a stalemate comes at once or never.
            let is_stuck = |color| {
                let mut bishops = placement.by_piece(Role::BISHOP.of(color)).into_iter();
                let steps = |from| Portable.diagonal_attacks(from, Bitboard::ALL);
                bishops.all(|from| (steps(from) & !placement.occupied()).is_empty())
            };
            let stalemated =
                [position.turn(), !position.turn()].into_iter().find(|&it| is_stuck(it));
            stalemated.and_then(|it| Self::stalemate_winner(position, it)) == Some(side)
        } else if ours | theirs == placement.by_role(Role::BISHOP) && (ours | theirs).len() < 32 {
            // Only bishops that fill every square of their colour can be stalemated.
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
