use super::{Form, FormId, Variant};
use crate::pieces::Orthodox;
use crate::{Bitboard, Color, Position, Role};

/// A king that reaches d4, e4, d5 or e5 wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct KingOfTheHill(FormId);

const HILL: Bitboard = Bitboard(0x0000_0018_1800_0000);

impl Variant for KingOfTheHill {
    type Pieces = Orthodox;
    const NAME: &'static str = "king_of_the_hill";
    const TITLE: &'static str = "King of the Hill";
    const ALIASES: &'static [&'static str] = &["koth"];
    const WON_BY_MATE_ALONE: bool = false;
    const FORMS: &'static [Form] = &[Form::of::<Self>()
        .named("king_of_the_hill960", "King of the Hill960", &["koth960"])
        .shuffled()];

    #[inline(always)]
    fn form(&self) -> FormId {
        self.0
    }

    fn with_form(self, form: FormId) -> Self {
        Self(form)
    }

    #[inline(always)]
    fn winner(position: &Position<Self>) -> Option<Color> {
        Color::ALL
            .into_iter()
            .find(|&side| (position.placement().by_piece(Role::KING.of(side)) & HILL).any())
    }

    /// A bare king can still walk up the hill.
    #[inline]
    fn has_winning_material(_: &Position<Self>, _: Color) -> bool {
        true
    }
}
