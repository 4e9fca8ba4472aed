use super::Variant;
use crate::cpu::{Cpu, Portable};
use crate::pieces::{King, Knight, Orthodox, PieceType};
use crate::{Bitboard, Color, IllegalReason, Move, Position, Role};

/// The first king on the eighth rank wins, and nobody may give check. Black, who starts second,
/// draws by arriving on the very next move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RacingKings;

const GOAL: Bitboard = Bitboard::rank(7);

impl Variant for RacingKings {
    type Pieces = Orthodox;
    const NAME: &'static str = "racing_kings";
    const TITLE: &'static str = "Racing Kings";
    const ALIASES: &'static [&'static str] = &["racing", "race"];
    const START: &'static str = "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1";
    const COMPACT: bool = true;
    const WON_BY_MATE_ALONE: bool = false;

    /// A check is uncovered by a piece that screens the king, or given from where it can be seen.
    #[inline(always)]
    fn doubtful_moves(position: &Position<Self>, cpu: impl Cpu) -> (Bitboard, Bitboard) {
        let (placement, us) = (position.placement(), position.turn());
        let (king, occupied) = (placement.king(!us), placement.occupied());
        let in_sight = cpu.orthogonal_attacks(king, occupied)
            | cpu.diagonal_attacks(king, occupied)
            | Knight::MOVEMENT.attacks(cpu, us, king, occupied);
        (placement.screens(king, us), in_sight)
    }

    #[inline(always)]
    fn forbids(
        position: &Position<Self>,
        cpu: impl Cpu,
        m: Move,
    ) -> Option<(IllegalReason, &'static str)> {
        let gives_check = position.play(m).checkers_with(cpu).any();
        gives_check
            .then_some((IllegalReason::GivesCheck, "In Racing Kings no move may give check."))
    }

    #[inline(always)]
    fn winner(position: &Position<Self>) -> Option<Color> {
        match Color::ALL.map(|side| GOAL.contains(position.placement().king(side))) {
            [true, false] if !black_can_follow(position) => Some(Color::White),
            [false, true] => Some(Color::Black),
            _ => None,
        }
    }

    #[inline(always)]
    fn is_drawn(position: &Position<Self>) -> bool {
        (position.placement().by_role(Role::KING) & GOAL).many()
    }

    /// A bare king can still run.
    fn has_winning_material(_: &Position<Self>, _: Color) -> bool {
        true
    }

    fn fault(position: &Position<Self>) -> Option<&'static str> {
        if position.placement().by_role(Role::PAWN).any() || position.castling_rooks().any() {
            Some("Racing Kings has no pawns and no castling.")
        } else {
            position.is_check().then_some("In Racing Kings no king is ever in check.")
        }
    }
}

/// The legal moves cannot tell, since they depend on whether the race is over.
#[cold]
fn black_can_follow(position: &Position<RacingKings>) -> bool {
    let placement = position.placement();
    let black = placement.king(Color::Black);
    let steps = King::MOVEMENT.attacks(Portable, Color::Black, black, Bitboard::EMPTY);
    let is_legal = |to| placement.attackers(to, Color::White, placement.occupied()).is_empty();
    position.turn() == Color::Black
        && (steps & GOAL & !placement.by_color(Color::Black)).into_iter().any(is_legal)
}
