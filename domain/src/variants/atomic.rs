use super::locked::rules_out_captures;
use super::{Form, FormId, KingRule, Variant};
use crate::cpu::{Cpu, Portable};
use crate::pieces::{King, Orthodox, Pawn, PieceType};
use crate::{Bitboard, Color, IllegalReason, Move, Placement, Position, Role, Square, Warning};

/// A capture destroys both pieces, and every piece but a pawn next to its square. To destroy the
/// other king wins, even when in check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Atomic(FormId);

impl Variant for Atomic {
    type Pieces = Orthodox;
    const NAME: &'static str = "atomic";
    const TITLE: &'static str = "Atomic";
    const ALIASES: &'static [&'static str] = &["atom", "atomic chess"];
    const COMPACT: bool = true;
    const WON_BY_MATE_ALONE: bool = false;
    const FORMS: &'static [Form] =
        &[Form::of::<Self>().named("atomic960", "Atomic960", &["atomic chess960"]).shuffled()];

    #[inline(always)]
    fn form(&self) -> FormId {
        self.0
    }

    fn with_form(self, form: FormId) -> Self {
        Self(form)
    }

    #[inline(always)]
    fn king_rule(_: Color) -> KingRule {
        KingRule::Tested
    }

    /// A king next to the other is safe, since taking it would destroy both.
    #[inline(always)]
    fn king_attackers(
        placement: &Placement,
        cpu: impl Cpu,
        king: Square,
        side: Color,
        occupied: Bitboard,
    ) -> Bitboard {
        match (placement.by_piece(Role::KING.of(side)) & !around(king)).any() {
            true => placement.attackers_with(cpu, king, side, occupied),
            false => Bitboard::EMPTY,
        }
    }

    #[inline(always)]
    fn removed_by(placement: &Placement, played: Move) -> Bitboard {
        let blast = |_| (around(played.to()) & !placement.by_role(Role::PAWN)) | played.to();
        played.captured().map_or(Bitboard::EMPTY, blast)
    }

    #[inline(always)]
    fn doubtful_moves(position: &Position<Self>, _: impl Cpu) -> (Bitboard, Bitboard) {
        (Bitboard::EMPTY, position.placement().by_color(!position.turn()))
    }

    #[inline(always)]
    fn forbids(
        position: &Position<Self>,
        _: impl Cpu,
        m: Move,
    ) -> Option<(IllegalReason, &'static str)> {
        let sentence = match m.role() {
            Role::KING => "A king cannot capture: it would explode.",
            _ => "The capture would explode your own king.",
        };
        let own_king = position.placement().king(position.turn());
        (m.captured().is_some() && around(m.to()).contains(own_king))
            .then_some((IllegalReason::OwnKingExplodes, sentence))
    }

    #[inline(always)]
    fn winner(position: &Position<Self>) -> Option<Color> {
        let has_king = |side| position.placement().by_piece(Role::KING.of(side)).any();
        Color::ALL.into_iter().find(|&side| !has_king(!side))
    }

    fn has_winning_material(position: &Position<Self>, side: Color) -> bool {
        let role = |role| position.placement().by_role(role);
        let army = |color| position.placement().by_color(color) & !role(Role::KING);
        let (ours, theirs) = (army(side), army(!side));
        if let Some(winner) = Self::winner(position) {
            winner == side
        } else if theirs.any() {
            // Any piece can be taken next to its king, unless the two armies never meet.
            ours.any()
                && (!rules_out_captures(position, ours | theirs)
                    || bishops_may_mate(position.placement(), side))
        } else {
            // A bare king must be mated, and the other king closes no square to it.
            let is_knight_pair = ours == role(Role::KNIGHT) && ours.len() == 2;
            (role(Role::QUEEN) | role(Role::PAWN)).any() || (ours.many() && !is_knight_pair)
        }
    }

    /// One explosion can open several lines.
    fn expects(warning: Warning) -> bool {
        matches!(warning, Warning::TripleCheck(_))
    }
}

#[inline(always)]
fn around(square: Square) -> Bitboard {
    King::MOVEMENT.attacks(Portable, Color::White, square, Bitboard::EMPTY)
}

/// Whether the other king has a square to be mated on, where pawns are locked and nothing is ever
/// captured. A pawn cannot mate: it checks only when its own king steps away, and the other follows.
#[cold]
fn bishops_may_mate(placement: &Placement, side: Color) -> bool {
    let pawns = placement.by_role(Role::PAWN);
    let [bishops, blockers] = [side, !side].map(|color| placement.by_piece(Role::BISHOP.of(color)));
    let closed = pawns | Pawn::attacks(side, pawns & placement.by_color(side));
    let diagonal_steps = |square| Portable.diagonal_attacks(square, Bitboard::ALL);
    let checked = reach(bishops, diagonal_steps, pawns)
        & reach(placement.by_piece(Role::KING.of(!side)), around, pawns);
    checked.into_iter().any(|king| {
        let flights = around(king) & !closed;
        let is_closed = |step: i8| {
            let king = Bitboard::of(king);
            (flights & (king.shifted(step) | king.shifted(-step))).is_empty()
        };
        // One bishop holds one diagonal. The king's own must fill the squares of the other colour,
        // as in `7K/8/8/3B4/8/8/7b/6bk b`.
        (bishops.many() || is_closed(7) || is_closed(9))
            && (flights & !diagonal_steps(king)).len() <= blockers.len()
    })
}

/// Where pieces can go from `start` by any number of `steps`.
fn reach(start: Bitboard, steps: fn(Square) -> Bitboard, walls: Bitboard) -> Bitboard {
    let (mut reached, mut newest) = (start, start);
    while newest.any() {
        newest = newest.into_iter().fold(Bitboard::EMPTY, |all, from| all | steps(from));
        newest &= !(reached | walls);
        reached |= newest;
    }
    reached
}
