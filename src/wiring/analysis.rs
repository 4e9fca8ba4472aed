//! The mate solver and winnability.

use std::sync::Arc;

use checkmate_application::analysis::{MatingJudge, SearchLimits};
use checkmate_chasolver::Chasolver;
use checkmate_cli::output::{Failure, Outcome};
use checkmate_cli::solve;
use checkmate_rest::analysis::AnalysisApi;
use serde::Deserialize;

use super::Shared;

/// `[solver]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SolverConfig {}

/// A judge for rulings. Its searches have slots of their own, which no analysis request can take.
#[allow(dead_code)]
pub fn mating_judge() -> MatingJudge {
    MatingJudge::new(Arc::new(Chasolver), SearchLimits::default())
}

pub fn solve(args: solve::Args) -> Outcome {
    solve::run(&args)
}

pub fn api(shared: &Shared) -> Result<AnalysisApi, Failure> {
    let SolverConfig {} = shared.config.solver;
    Ok(AnalysisApi::new(&shared.context))
}
