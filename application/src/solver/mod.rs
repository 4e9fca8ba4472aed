//! Solves a chess problem within its time, and holds the solution against its author's intention.

mod cores;

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use checkmate_domain::endings::TableSource;
use checkmate_domain::solver::{Bounds, DEFAULT_TABLE_BYTES, Inquiry};
use checkmate_domain::variants::Variants;
use checkmate_domain::{AnyGame, Color, Warning};
use checkmate_ports::inbound::referee::RefereeError;
use checkmate_ports::inbound::solver::{ChessProblem, Solution, Solver, SolverError};
use checkmate_ports::outbound::time::Stopwatch;

use self::cores::Cores;

/// What a search may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SolverLimits {
    /// How long it takes, unless the problem says otherwise.
    pub default_time: Duration,
    /// The longest that a problem may ask for.
    pub max_time: Duration,
    /// The most memory for the tables of each of its threads.
    pub table_bytes: usize,
    /// A hard problem spreads over as many of these cores as other problems leave idle.
    pub cores: NonZeroUsize,
}

impl Default for SolverLimits {
    fn default() -> Self {
        Self {
            default_time: Duration::from_secs(10),
            max_time: Duration::MAX,
            table_bytes: DEFAULT_TABLE_BYTES,
            cores: NonZeroUsize::MIN,
        }
    }
}

impl SolverLimits {
    /// The time of a search that has `asked` for so much, unless that is too long.
    pub(crate) fn time(&self, asked: Option<Duration>) -> Result<Duration, SolverError> {
        match asked {
            Some(time) if time > self.max_time => Err(SolverError::TooLong(self.max_time)),
            time => Ok(time.unwrap_or(self.default_time)),
        }
    }
}

/// The solver.
pub struct SolverService {
    variants: Variants,
    stopwatch: Box<dyn Stopwatch>,
    tables: Arc<dyn TableSource>,
    limits: SolverLimits,
    cores: Cores,
}

/// A problem that has been accepted, and not yet searched.
struct Posed {
    game: Box<dyn AnyGame>,
    warnings: Vec<Warning>,
    inquiry: Inquiry,
}

impl SolverService {
    /// Solves problems of `variants`, times each search by `stopwatch`, and looks endings up in `tables`.
    pub fn new(
        variants: Variants,
        stopwatch: Box<dyn Stopwatch>,
        tables: Arc<dyn TableSource>,
        limits: SolverLimits,
    ) -> Self {
        Self { variants, stopwatch, tables, limits, cores: Cores::new(limits.cores) }
    }

    fn pose(&self, problem: &ChessProblem) -> Result<Posed, SolverError> {
        self.limits.time(problem.time)?;
        let (game, mut warnings) = problem.start.game(&self.variants)?;
        // That White begins goes without saying in a problem.
        warnings.retain(|&warning| warning != Warning::TurnAssumed(Color::White));
        let rules = self.variants.find(game.variant_title()).map_err(RefereeError::from)?;
        let inquiry = rules.inquire(&*game, problem.question, Some(self.tables.clone()))?;
        Ok(Posed { game, warnings, inquiry })
    }
}

impl Solver for SolverService {
    fn check(&self, problem: &ChessProblem) -> Result<(), SolverError> {
        self.pose(problem).map(drop)
    }

    fn solve(
        &self,
        problem: &ChessProblem,
        is_cancelled: &dyn Fn() -> bool,
        progress: &dyn Fn(Bounds),
    ) -> Result<Solution, SolverError> {
        let Posed { game, warnings, inquiry } = self.pose(problem)?;
        let (stopwatch, limits) = (&*self.stopwatch, &self.limits);
        let time = limits.time(problem.time)? / problem.shared_by.get();
        let end = stopwatch.elapsed().saturating_add(time);
        let should_stop = || stopwatch.elapsed() >= end || is_cancelled();
        self.cores.work(&inquiry, limits.table_bytes, stopwatch, should_stop, progress);

        let answer = inquiry.answer();
        let flaws =
            problem.intention.as_ref().map(|it| it.flaws(&*game, problem.question, &answer));
        Ok(Solution { game, answer, flaws, warnings })
    }
}
