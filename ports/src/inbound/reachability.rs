//! Whether a game could reach a position.

use std::time::Duration;

use checkmate_analysis::reachability::{Progress, Reachability, Target};

use super::solver::SolverError;

/// Proves a position of standard chess reachable or unreachable.
pub trait ReachabilityJudge: Send + Sync {
    /// Refuses at once what [`judge`](Self::judge) would, so that a bad request waits in no queue.
    fn check(&self, question: &ReachabilityQuestion) -> Result<(), SolverError>;

    /// Searches until it has a proof or the time is up, and tells `progress` how far it is.
    fn judge(
        &self,
        question: &ReachabilityQuestion,
        is_cancelled: &dyn Fn() -> bool,
        progress: &dyn Fn(Progress),
    ) -> Result<Reachability, SolverError>;
}

/// A position, and how long to search.
#[derive(Clone, Debug)]
pub struct ReachabilityQuestion {
    /// The position.
    pub target: Target,
    /// The solver's default if absent.
    pub time: Option<Duration>,
}
