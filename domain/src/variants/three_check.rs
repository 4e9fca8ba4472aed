use super::{Form, FormId, Variant};
use crate::pieces::Orthodox;
use crate::{Color, Move, Position};

/// The third check wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ThreeCheck {
    /// By White and by Black.
    given: [u8; 2],
    form: FormId,
}

const WINNING_CHECKS: u8 = 3;

impl Variant for ThreeCheck {
    type Pieces = Orthodox;
    const NAME: &'static str = "three_check";
    const TITLE: &'static str = "Three-check";
    const ALIASES: &'static [&'static str] = &["3check", "three check chess"];
    const START: &'static str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 3+3 0 1";
    const COMPACT: bool = true;
    const WON_BY_MATE_ALONE: bool = false;
    const FORMS: &'static [Form] =
        &[Form::of::<Self>().named("three_check960", "Three-check960", &["3check960"]).shuffled()];

    #[inline(always)]
    fn form(&self) -> FormId {
        self.form
    }

    fn with_form(self, form: FormId) -> Self {
        Self { form, ..self }
    }

    #[inline(always)]
    fn after_move(position: &Position<Self>, _played: Move) -> Self {
        let mut given = position.variant().given;
        let count = &mut given[(!position.turn()).index()];
        *count = count.saturating_add(position.is_check().into());
        Self { given, ..position.variant() }
    }

    #[inline(always)]
    fn winner(position: &Position<Self>) -> Option<Color> {
        Color::ALL.into_iter().find(|side| position.variant().given[side.index()] >= WINNING_CHECKS)
    }

    /// Any piece but the king can give check.
    fn has_winning_material(position: &Position<Self>, side: Color) -> bool {
        position.placement().by_color(side).many()
    }

    #[inline(always)]
    fn checks_left(&self) -> Option<[u8; 2]> {
        Some(self.given.map(|given| WINNING_CHECKS.saturating_sub(given)))
    }

    fn fen_field(self) -> Option<String> {
        self.checks_left().map(|[white, black]| format!("{white}+{black}"))
    }

    /// `3+2` counts the checks that are left, and Lichess's `+0+1` those that were given.
    fn from_fen_field(field: &str) -> Option<Self> {
        let given = match *field.as_bytes() {
            [white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => [b'3' - white, b'3' - black],
            [b'+', white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => [white - b'0', black - b'0'],
            _ => return None,
        };
        Some(Self { given, ..Self::default() })
    }

    fn fault(position: &Position<Self>) -> Option<&'static str> {
        let have_both_won = position.variant().given == [WINNING_CHECKS; 2];
        have_both_won.then_some("Both sides have given their third check.")
    }
}
