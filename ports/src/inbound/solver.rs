//! Solving chess problems: forced mates, helpmates and selfmates.

use std::num::NonZeroU32;
use std::time::Duration;

use checkmate_analysis::flaws::{Flaw, Intention};
use checkmate_domain::solver::{Answer, Bounds, Question, Unsolvable};
use checkmate_domain::{AnyGame, Warning};

use super::referee::{RefereeError, Start};

/// Solves problems, and says how each falls short of its author's intention.
pub trait Solver: Send + Sync {
    /// Refuses at once what [`solve`](Self::solve) would, so that a bad request waits in no queue.
    fn check(&self, problem: &ChessProblem) -> Result<(), SolverError>;

    /// Searches until it is done or the problem's time is up, and tells `progress` how far it is.
    fn solve(
        &self,
        problem: &ChessProblem,
        is_cancelled: &dyn Fn() -> bool,
        progress: &dyn Fn(Bounds),
    ) -> Result<Solution, SolverError>;
}

/// A position of any variant, and a question about it.
#[derive(Clone, Debug)]
pub struct ChessProblem {
    /// The position.
    pub start: Start,
    /// What is asked.
    pub question: Question,
    /// What the solution is held against, if anything.
    pub intention: Option<Intention>,
    /// How long to search; the solver's default if absent.
    pub time: Option<Duration>,
    /// How many problems share that time equally, as the twins of one request do.
    pub shared_by: NonZeroU32,
}

/// What was proven about a [`ChessProblem`].
#[derive(Clone, Debug)]
pub struct Solution {
    /// A game that stands at the problem's position, to name the answer's moves with.
    pub game: Box<dyn AnyGame>,
    /// What was proven.
    pub answer: Answer,
    /// How it falls short of the problem's intention, if there is one.
    pub flaws: Option<Vec<Flaw>>,
    /// What was assumed or dropped in reading the position.
    pub warnings: Vec<Warning>,
}

/// Why a problem was not searched.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolverError {
    /// The variant or the position cannot be read.
    #[error(transparent)]
    Start(#[from] RefereeError),
    /// The problem asks for more time than this, which is the most that the operator allows.
    #[error("this server searches for at most {0:?}")]
    TooLong(Duration),
    /// The solver does not take the question.
    #[error(transparent)]
    Unsolvable(#[from] Unsolvable),
}
