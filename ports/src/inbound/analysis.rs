//! Forced mates, and whether a side can mate at all.

use std::time::Duration;

use async_trait::async_trait;
use checkmate_domain::solver::{Solution, Solver};
use checkmate_domain::{AnyGame, Position, Warning};

use super::referee::{NamedMove, RefereeError, Start};

/// Analyses on the calling thread, for a caller that has the machine to itself.
pub trait Analyst: Send + Sync {
    /// Looks for a forced mate by the side to move.
    fn solve(&self, puzzle: &Puzzle) -> Solution;

    /// Whether each side can still mate.
    fn winnability(&self, game: &dyn AnyGame) -> Winnability;
}

/// Analyses for many callers at once, within the operator's limits. Dropping a future ends its work.
#[async_trait]
pub trait SharedAnalyst: Send + Sync {
    /// As [`Analyst::solve`]. The puzzle's time starts when its turn comes.
    async fn solve(&self, puzzle: Puzzle) -> Result<Solution, AnalysisError>;

    /// As [`Analyst::winnability`], with what was assumed or dropped in reading the position.
    async fn winnability(
        &self,
        start: Start<'_>,
    ) -> Result<(Winnability, Vec<Warning>), AnalysisError>;
}

/// A position to solve.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position. The side to move attacks.
    pub position: Position,
    /// Sets the longest mate to look for.
    pub solver: Solver,
    /// How long to search; the analyst's default if absent.
    pub time: Option<Duration>,
}

impl Puzzle {
    /// A puzzle that `solver` may search for `time`.
    pub fn new(position: Position, solver: Solver, time: Option<Duration>) -> Self {
        Self { position, solver, time }
    }
}

/// Each side's chance to mate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Winnability {
    /// The position.
    pub fen: String,
    /// White's chance.
    pub white: MatingChance,
    /// Black's chance.
    pub black: MatingChance,
}

/// Whether a side can mate by any series of legal moves, with the opponent's help.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MatingChance {
    /// It can, by these moves. They have been replayed; there are none if it has mated already.
    Helpmate(Vec<NamedMove>),
    /// It cannot.
    Impossible,
    /// Neither was proven.
    Undecided,
}

/// Why an analysis was not made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnalysisError {
    /// The variant or the position cannot be read.
    #[error(transparent)]
    Start(#[from] RefereeError),
    /// The caller asked for more time than the operator allows.
    #[error("this server searches for at most {} seconds", most.as_secs_f64())]
    TooLong {
        /// The most that may be asked for.
        most: Duration,
    },
    /// Too much other work is waiting.
    #[error("too many analyses are waiting; try again shortly")]
    AtCapacity,
    /// A fault in the program.
    #[error("the analysis failed unexpectedly")]
    Failed,
}
