//! Searches for a position's game, or for why it has none, within the solver's limits of time.

use checkmate_analysis::reachability::{Progress, Reachability};
use checkmate_ports::inbound::reachability::{ReachabilityJudge, ReachabilityQuestion};
use checkmate_ports::inbound::solver::SolverError;
use checkmate_ports::outbound::time::Stopwatch;

use crate::solver::SolverLimits;

/// The [`ReachabilityJudge`] use case.
pub struct ReachabilityService {
    /// Times each search.
    pub stopwatch: Box<dyn Stopwatch>,
    /// Of which the times hold for it.
    pub limits: SolverLimits,
}

impl ReachabilityJudge for ReachabilityService {
    fn check(&self, question: &ReachabilityQuestion) -> Result<(), SolverError> {
        self.limits.time(question.time).map(drop)
    }

    fn judge(
        &self,
        question: &ReachabilityQuestion,
        is_cancelled: &dyn Fn() -> bool,
        progress: &dyn Fn(Progress),
    ) -> Result<Reachability, SolverError> {
        let end = self.stopwatch.elapsed().saturating_add(self.limits.time(question.time)?);
        Ok(question.target.reachability(&mut |so_far| {
            progress(so_far);
            self.stopwatch.elapsed() >= end || is_cancelled()
        }))
    }
}
