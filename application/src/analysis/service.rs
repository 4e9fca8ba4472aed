//! Analysis on the calling thread.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use checkmate_domain::solver::{Bounds, DEFAULT_TABLE_BYTES, Solution};
use checkmate_domain::variants::Variants;
use checkmate_domain::{AnyGame, Color};
use checkmate_ports::inbound::analysis::{
    AnalysisError, Analyst, ChessProblem, MatingChance, Puzzle, Study, Winnability,
};
use checkmate_ports::inbound::referee::RefereeError;

use super::cores::Cores;
use super::judge::{Busy, MatingJudge};

/// What one run of the solver may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolverBudget {
    /// How long it searches, unless the puzzle says otherwise.
    pub time: Duration,
    /// The most memory for the tables of each of its threads.
    pub table_bytes: usize,
}

impl Default for SolverBudget {
    fn default() -> Self {
        Self { time: Duration::from_secs(10), table_bytes: DEFAULT_TABLE_BYTES }
    }
}

/// Gives the solver a clock, and asks the judge about both sides.
#[derive(Clone)]
pub struct AnalysisService {
    judge: MatingJudge,
    budget: SolverBudget,
    variants: Variants,
    cores: Arc<Cores>,
}

impl AnalysisService {
    /// A service that asks `judge` about winnability, and solves within `budget`.
    pub fn new(judge: MatingJudge, budget: SolverBudget) -> Self {
        let cores = Arc::new(Cores::new(NonZeroUsize::MIN));
        Self { judge, budget, variants: Variants::built_in(), cores }
    }

    /// Solves problems of `variants`, and not just of those that are built in.
    #[must_use]
    pub fn with_variants(self, variants: Variants) -> Self {
        Self { variants, ..self }
    }

    /// Lets a hard problem spread over as many of `count` cores as other problems leave idle.
    #[must_use]
    pub fn with_cores(self, count: NonZeroUsize) -> Self {
        Self { cores: Arc::new(Cores::new(count)), ..self }
    }

    pub(super) fn study_unless(
        &self,
        problem: &ChessProblem,
        is_unwanted: impl Fn() -> bool,
        progress: &dyn Fn(Bounds),
    ) -> Result<Study, AnalysisError> {
        let rules = problem.variant.as_ref().map(|name| self.variants.find(name)).transpose();
        let rules = rules.map_err(RefereeError::from)?.unwrap_or_else(|| self.variants.standard());
        let (game, warnings) = rules.start(Some(&problem.fen)).map_err(RefereeError::from)?;
        let inquiry = rules.inquire(&*game, problem.question)?;

        let (started, time) = (Instant::now(), problem.time.unwrap_or(self.budget.time));
        let should_stop = || started.elapsed() >= time || is_unwanted();
        self.cores.work(&inquiry, self.budget.table_bytes, should_stop, progress);
        let mut study = Study::new(game, problem.question, inquiry.answer());
        study.warnings = warnings;
        Ok(study)
    }

    pub(super) fn solve_unless(&self, puzzle: &Puzzle, is_unwanted: impl Fn() -> bool) -> Solution {
        let (started, time) = (Instant::now(), puzzle.time.unwrap_or(self.budget.time));
        let solver = puzzle.solver.with_table_bytes(self.budget.table_bytes);
        solver.solve(&puzzle.position, &mut || started.elapsed() >= time || is_unwanted())
    }

    pub(super) fn winnability_unless(
        &self,
        game: &dyn AnyGame,
        is_unwanted: impl Fn() -> bool,
    ) -> Result<Winnability, Busy> {
        let chance = |side| match is_unwanted() {
            true => Ok(MatingChance::Undecided),
            false => self.judge.chance(game, side),
        };
        let (white, black) = (chance(Color::White)?, chance(Color::Black)?);
        Ok(Winnability { fen: game.fen(), white, black })
    }
}

impl Analyst for AnalysisService {
    fn solve(&self, puzzle: &Puzzle) -> Solution {
        self.solve_unless(puzzle, || false)
    }

    fn study(
        &self,
        problem: &ChessProblem,
        progress: &dyn Fn(Bounds),
    ) -> Result<Study, AnalysisError> {
        self.study_unless(problem, || false, progress)
    }

    fn winnability(&self, game: &dyn AnyGame) -> Winnability {
        // Nobody else is being served, so waiting is better than refusing.
        loop {
            if let Ok(chances) = self.winnability_unless(game, || false) {
                return chances;
            }
        }
    }
}
