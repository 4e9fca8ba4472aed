//! Analysis on the calling thread.

use std::time::{Duration, Instant};

use checkmate_domain::solver::{DEFAULT_TABLE_BYTES, Solution};
use checkmate_domain::{AnyGame, Color};
use checkmate_ports::inbound::analysis::{Analyst, MatingChance, Puzzle, Winnability};

use super::judge::{Busy, MatingJudge};

/// What one run of the solver may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolverBudget {
    /// How long it searches, unless the puzzle says otherwise.
    pub time: Duration,
    /// The most memory for its table.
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
}

impl AnalysisService {
    /// A service that asks `judge` about winnability, and solves within `budget`.
    pub fn new(judge: MatingJudge, budget: SolverBudget) -> Self {
        Self { judge, budget }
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

    fn winnability(&self, game: &dyn AnyGame) -> Winnability {
        // Nobody else is being served, so waiting is better than refusing.
        loop {
            if let Ok(chances) = self.winnability_unless(game, || false) {
                return chances;
            }
        }
    }
}
