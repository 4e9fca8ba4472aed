use crate::Color;

/// How a position or a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Play goes on.
    Active,
    /// Play goes on, and the side to move is in check.
    Check,
    /// Article 5.1.1.
    Checkmate {
        /// The side that mated.
        winner: Color,
    },
    /// Article 5.2.1.
    Stalemate,
    /// Any other draw.
    Draw(DrawReason),
    /// Won by a rule of the variant's own.
    VariantEnd {
        /// The side that won.
        winner: Color,
    },
    /// Article 5.1.2. Only a hosted game ends so.
    Resigned {
        /// The side that did not resign.
        winner: Color,
    },
    /// Article 6.9. Only a hosted game ends so.
    Timeout {
        /// The side with time left.
        winner: Color,
    },
    /// An engine in a hosted game crashed, or did not answer.
    EngineFailed {
        /// Its opponent.
        winner: Color,
    },
    /// An engine in a hosted game chose a move that cannot be played.
    IllegalMove {
        /// Its opponent.
        winner: Color,
    },
    /// A hosted game that did not begin in time, or that its arbiter called off. It has no result.
    Aborted,
    /// A hosted game whose arbiter gave the result.
    Adjudicated {
        /// The side that won, unless it is a draw.
        winner: Option<Color>,
    },
}

impl Status {
    /// Its name in snake case, such as `variant_end`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Check => "check",
            Self::Checkmate { .. } => "checkmate",
            Self::Stalemate => "stalemate",
            Self::Draw(_) => "draw",
            Self::VariantEnd { .. } => "variant_end",
            Self::Resigned { .. } => "resigned",
            Self::Timeout { .. } => "timeout",
            Self::EngineFailed { .. } => "engine_failed",
            Self::IllegalMove { .. } => "illegal_move",
            Self::Aborted => "aborted",
            Self::Adjudicated { .. } => "adjudicated",
        }
    }

    /// Whether play has ended.
    pub const fn is_over(self) -> bool {
        !matches!(self, Self::Active | Self::Check)
    }

    /// The side that has won.
    pub const fn winner(self) -> Option<Color> {
        match self {
            Self::Checkmate { winner }
            | Self::VariantEnd { winner }
            | Self::Resigned { winner }
            | Self::EngineFailed { winner }
            | Self::IllegalMove { winner }
            | Self::Timeout { winner } => Some(winner),
            Self::Adjudicated { winner } => winner,
            _ => None,
        }
    }

    /// Why it is a [`Draw`](Self::Draw).
    pub const fn draw_reason(self) -> Option<DrawReason> {
        match self {
            Self::Draw(reason) => Some(reason),
            _ => None,
        }
    }

    /// The result as PGN writes it: `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub const fn result(self) -> &'static str {
        match (self.winner(), self) {
            (Some(winner), _) => winner.choose("1-0", "0-1"),
            (None, Self::Stalemate | Self::Draw(_) | Self::Adjudicated { .. }) => "1/2-1/2",
            (None, _) => "*",
        }
    }
}

/// Why a game is drawn, or may be claimed so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrawReason {
    /// Neither side has the pieces to mate (article 5.2.2).
    InsufficientMaterial,
    /// No series of legal moves leads to mate (article 5.2.2).
    DeadPosition,
    /// Article 9.6.1.
    FivefoldRepetition,
    /// Article 9.6.2.
    SeventyFiveMoves,
    /// Article 5.2.3.
    Agreement,
    /// Article 9.2.
    ThreefoldRepetition,
    /// Article 9.3.
    FiftyMoves,
    /// A flag fell, but the opponent cannot mate (article 6.9).
    TimeoutWithoutMatingChance,
    /// A player resigned, but the opponent cannot mate (article 5.1.2).
    ResignationWithoutMatingChance,
    /// A stored game ended in a draw, by a rule that has since been corrected.
    Recorded,
    /// A rule of the variant's own, as when both kings arrive in Racing Kings.
    VariantEnd,
    /// An engine gave no legal move, but the opponent cannot mate (article 7.5.5).
    EngineFailureWithoutMatingChance,
}

impl DrawReason {
    /// Every reason.
    pub const ALL: &'static [Self] = &[
        Self::InsufficientMaterial,
        Self::DeadPosition,
        Self::FivefoldRepetition,
        Self::SeventyFiveMoves,
        Self::Agreement,
        Self::ThreefoldRepetition,
        Self::FiftyMoves,
        Self::TimeoutWithoutMatingChance,
        Self::ResignationWithoutMatingChance,
        Self::Recorded,
        Self::VariantEnd,
        Self::EngineFailureWithoutMatingChance,
    ];

    /// Its name in snake case, such as `fifty_moves`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::InsufficientMaterial => "insufficient_material",
            Self::DeadPosition => "dead_position",
            Self::FivefoldRepetition => "fivefold_repetition",
            Self::SeventyFiveMoves => "seventy_five_moves",
            Self::Agreement => "agreement",
            Self::ThreefoldRepetition => "threefold_repetition",
            Self::FiftyMoves => "fifty_moves",
            Self::TimeoutWithoutMatingChance => "timeout_without_mating_chance",
            Self::ResignationWithoutMatingChance => "resignation_without_mating_chance",
            Self::EngineFailureWithoutMatingChance => "engine_failure_without_mating_chance",
            Self::Recorded => "recorded",
            Self::VariantEnd => "variant_end",
        }
    }

    /// The reason with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|reason| reason.name() == name)
    }
}

/// Its name in words, such as `seventy-five moves`.
impl std::fmt::Display for DrawReason {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::SeventyFiveMoves => f.write_str("seventy-five moves"),
            _ => f.write_str(&self.name().replace('_', " ")),
        }
    }
}
