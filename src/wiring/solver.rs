//! The mate solver.

use std::sync::Arc;
use std::time::{Duration, Instant};

use checkmate_application::solver::{SolverLimits, SolverService};
use checkmate_cli::output::{Failure, Outcome};
use checkmate_cli::solve;
use checkmate_domain::variants::Variants;
use checkmate_rest::solver::SolverApi;

use super::Shared;
use crate::config::sections::SolverConfig;

const MAX_TIME: Duration = Duration::from_secs(60);

pub fn solve(args: &solve::Args, variants: Variants) -> Outcome {
    let table_bytes = usize::from(args.table_megabytes) << 20;
    let limits = SolverLimits { table_bytes, cores: super::cores(), ..SolverLimits::default() };
    solve::run(
        args,
        &SolverService::new(variants, Box::new(Instant::now()), super::ending_tables(), limits),
    )
}

pub fn api(shared: &Shared) -> Result<SolverApi, Failure> {
    let limits = limits(&shared.config.solver)?;
    let solver = SolverService::new(
        shared.variants.clone(),
        Box::new(Instant::now()),
        super::ending_tables(),
        limits,
    );
    Ok(SolverApi { solver: Arc::new(solver), queue: shared.context.queue.clone() })
}

/// What a server allows each search.
pub fn limits(config: &SolverConfig) -> Result<SolverLimits, Failure> {
    let usual = SolverLimits::default();
    let max_time = config.max_seconds.map_or(MAX_TIME, |it| it.0);
    let default_time = config.default_seconds.map_or(usual.default_time.min(max_time), |it| it.0);
    if default_time > max_time {
        return Err(Failure::usage("[solver] default_seconds is more than max_seconds"));
    }
    let table_bytes =
        config.table_megabytes.map_or(usual.table_bytes, |it| usize::from(it.get()) << 20);
    Ok(SolverLimits { default_time, max_time, table_bytes, cores: super::cores() })
}
