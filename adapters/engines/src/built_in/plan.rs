//! What a variant asks a player to aim for. The rules cannot say this: they know only the end.

use checkmate_domain::Variant;
use checkmate_domain::variants::{
    Antichess, Atomic, Crazyhouse, KingOfTheHill, RacingKings, ThreeCheck,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Plan {
    /// Win material, and then mate. It is the plan for any variant that the engine does not know.
    Mate,
    /// The same, where an open king costs far more: a check counts, or a piece drops in.
    Attack,
    /// Aim at the pieces next to the king. A capture costs the piece that makes it.
    Explode,
    /// Bring the king to the centre.
    Climb,
    /// Bring the king to the eighth rank.
    Race,
    /// Lose every piece, and keep a choice of moves meanwhile.
    Shed,
}

impl Plan {
    pub(super) fn of(variant: &str) -> Self {
        match variant {
            Crazyhouse::NAME | ThreeCheck::NAME => Self::Attack,
            Atomic::NAME => Self::Explode,
            KingOfTheHill::NAME => Self::Climb,
            RacingKings::NAME => Self::Race,
            Antichess::NAME => Self::Shed,
            _ => Self::Mate,
        }
    }

    /// Whether a side may decline a capture, and is seldom better off for passing.
    pub(super) fn rewards_moving(self) -> bool {
        self != Self::Shed
    }

    /// Whether a capture wins what it takes, unless the taker is taken in turn.
    pub(super) fn has_exchanges(self) -> bool {
        !matches!(self, Self::Explode | Self::Shed)
    }

    /// Whether a quiet move of the king can be worth more than a piece.
    pub(super) fn has_a_goal_for_the_king(self) -> bool {
        matches!(self, Self::Climb | Self::Race)
    }
}
