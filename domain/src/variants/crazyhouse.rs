use super::{Form, FormId, Variant};
use crate::pieces::Orthodox;
use crate::{Color, Move, Pockets, Position, Role, Warning};

/// A captured piece changes sides, and may be dropped on an empty square in place of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Crazyhouse(Pockets, FormId);

impl Variant for Crazyhouse {
    type Pieces = Orthodox;
    const NAME: &'static str = "crazyhouse";
    const TITLE: &'static str = "Crazyhouse";
    const ALIASES: &'static [&'static str] = &["house", "zh"];
    const START: &'static str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1";
    const COMPACT: bool = true;
    const WON_BY_MATE_ALONE: bool = false;
    const FORMS: &'static [Form] =
        &[Form::of::<Self>().named("crazyhouse960", "Crazyhouse960", &["zh960"]).shuffled()];

    #[inline(always)]
    fn form(&self) -> FormId {
        self.1
    }

    fn with_form(self, form: FormId) -> Self {
        Self(self.0, form)
    }

    #[inline(always)]
    fn pockets(&self) -> Option<&Pockets> {
        Some(&self.0)
    }

    fn pockets_mut(&mut self) -> Option<&mut Pockets> {
        Some(&mut self.0)
    }

    #[inline(always)]
    fn after_move(position: &Position<Self>, played: Move) -> Self {
        let (Self(mut pockets, form), mover) = (position.variant(), !position.turn());
        if let Some(taken) = pockets.follow(mover, played) {
            pockets.add(taken.of(mover));
        }
        Self(pockets, form)
    }

    /// Either side may come to own every piece, and only a lone knight or bishop is too little.
    fn has_winning_material(position: &Position<Self>, _: Color) -> bool {
        let (placement, Self(pockets, _)) = (position.placement(), position.variant());
        let on_board = placement.occupied() & !placement.by_role(Role::KING);
        if on_board.many() || pockets.promoted().any() {
            return true;
        }
        let on_board = placement.pieces_on(on_board).map(|piece| (piece.role, 1));
        let in_hand = pockets.pieces().map(|(piece, count)| (piece.role, count));
        let all: Vec<_> = on_board.chain(in_hand).collect();
        !matches!(all[..], [] | [(Role::KNIGHT | Role::BISHOP, 1)])
    }

    fn expects(warning: Warning) -> bool {
        matches!(warning, Warning::TooMuchMaterial(_))
    }
}
