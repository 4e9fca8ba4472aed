use super::{Form, FormId, KingRule, Variant, horde_material};
use crate::pieces::Orthodox;
use crate::{Bitboard, Color, Position, Role, Warning};

/// White has 36 pawns and no king, and must mate. Black must take them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Horde(FormId);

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
    const FORMS: &'static [Form] =
        &[Form::of::<Self>().named("horde960", "Horde960", &[]).shuffled()];

    #[inline(always)]
    fn form(&self) -> FormId {
        self.0
    }

    fn with_form(self, form: FormId) -> Self {
        Self(form)
    }

    #[inline(always)]
    fn king_rule(side: Color) -> KingRule {
        side.choose(KingRule::Common, KingRule::Royal)
    }

    #[inline(always)]
    fn winner(position: &Position<Self>) -> Option<Color> {
        position.placement().by_color(Color::White).is_empty().then_some(Color::Black)
    }

    /// Black can always take the horde.
    fn has_winning_material(position: &Position<Self>, side: Color) -> bool {
        side == Color::Black || horde_material::can_mate(position.placement())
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
