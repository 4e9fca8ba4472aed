//! Forced mates, and whether a side can mate at all.

use std::time::Duration;

use async_trait::async_trait;
use checkmate_domain::solver::{Answer, Bounds, Goal, Question, Solution, Solver, Unsolvable};
use checkmate_domain::{AnyGame, Game, Position, Warning};

use super::referee::{NamedMove, RefereeError, Start};

/// Analyses on the calling thread, for a caller that has the machine to itself.
pub trait Analyst: Send + Sync {
    /// Looks for a forced mate by the side to move.
    fn solve(&self, puzzle: &Puzzle) -> Solution;

    /// Answers any question that the solver takes, and tells `progress` how far it has got. By
    /// default it answers just those that [`solve`](Self::solve) can.
    fn study(
        &self,
        problem: &ChessProblem,
        _progress: &dyn Fn(Bounds),
    ) -> Result<Study, AnalysisError> {
        let puzzle = problem.as_puzzle()?;
        Ok(Study::of(&puzzle, self.solve(&puzzle)))
    }

    /// Whether each side can still mate.
    fn winnability(&self, game: &dyn AnyGame) -> Winnability;
}

/// Analyses for many callers at once, within the operator's limits. Dropping a future ends its work.
#[async_trait]
pub trait SharedAnalyst: Send + Sync {
    /// As [`Analyst::solve`]. The puzzle's time starts when its turn comes.
    async fn solve(&self, puzzle: Puzzle) -> Result<Solution, AnalysisError>;

    /// As [`Analyst::study`].
    async fn study(&self, problem: ChessProblem) -> Result<Study, AnalysisError> {
        let puzzle = problem.as_puzzle()?;
        Ok(Study::of(&puzzle, self.solve(puzzle).await?))
    }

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

/// A position of any variant, and a question about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ChessProblem {
    /// The variant's name; standard chess if absent.
    pub variant: Option<String>,
    /// The position.
    pub fen: String,
    /// What is asked.
    pub question: Question,
    /// How long to search; the analyst's default if absent.
    pub time: Option<Duration>,
}

impl ChessProblem {
    /// A problem of standard chess, for the analyst's default time.
    pub fn new(fen: String, question: Question) -> Self {
        Self { variant: None, fen, question, time: None }
    }

    fn as_puzzle(&self) -> Result<Puzzle, AnalysisError> {
        let (question, stipulation) = (self.question, self.question.stipulation());
        let is_plain = self.variant.is_none()
            && stipulation.goal == Goal::Mate
            && !(question.takes_any() || question.wants_tree());
        let solver = Solver::new(stipulation.moves).ok().filter(|_| is_plain);
        let position = self.fen.parse().map_err(RefereeError::Position)?;
        Ok(Puzzle::new(position, solver.ok_or(AnalysisError::PuzzlesOnly)?, self.time))
    }
}

/// What was proven about a [`ChessProblem`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Study {
    /// A game that stands at the problem's position, to name the answer's moves with.
    pub game: Box<dyn AnyGame>,
    /// What was asked.
    pub question: Question,
    /// What was proven.
    pub answer: Answer,
    /// What was assumed or dropped in reading the position.
    pub warnings: Vec<Warning>,
}

impl Study {
    /// The `answer` to `question` about the position of `game`, with no warnings.
    pub fn new(game: Box<dyn AnyGame>, question: Question, answer: Answer) -> Self {
        Self { game, question, answer, warnings: Vec::new() }
    }

    /// A puzzle's solution as a study.
    pub fn of(puzzle: &Puzzle, solution: Solution) -> Self {
        let answer = Answer::of(solution, puzzle.solver.max_moves());
        Self::new(Box::new(Game::new(puzzle.position)), puzzle.solver.into(), answer)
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
    /// The solver does not take the question.
    #[error(transparent)]
    Unsolvable(#[from] Unsolvable),
    /// The analyst has no more than the default of [`Analyst::study`].
    #[error("this analyst finds only the shortest direct mate, in standard chess")]
    PuzzlesOnly,
    /// Too much other work is waiting.
    #[error("too many analyses are waiting; try again shortly")]
    AtCapacity,
    /// A fault in the program.
    #[error("the analysis failed unexpectedly")]
    Failed,
}
