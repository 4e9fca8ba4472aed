//! The mate solver and winnability.

use checkmate_cli::output::{Failure, Outcome};
use checkmate_cli::solve;
use checkmate_rest::analysis::AnalysisApi;
use serde::Deserialize;

use super::Shared;

/// `[solver]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SolverConfig {}

pub fn solve(args: solve::Args) -> Outcome {
    solve::run(&args)
}

pub fn api(shared: &Shared) -> Result<AnalysisApi, Failure> {
    let SolverConfig {} = shared.config.solver;
    Ok(AnalysisApi::new(&shared.context))
}
