//! Whether a game could reach a position.

use std::sync::Arc;
use std::time::Instant;

use checkmate_application::reachability::ReachabilityService;
use checkmate_application::solver::SolverLimits;
use checkmate_cli::output::{Failure, Outcome};
use checkmate_cli::reachability;
use checkmate_rest::reachability::ReachabilityApi;

use super::{Shared, solver};

fn service(limits: SolverLimits) -> ReachabilityService {
    ReachabilityService { stopwatch: Box::new(Instant::now()), limits }
}

pub fn reachability(args: &reachability::Args) -> Outcome {
    reachability::run(args, &service(SolverLimits::default()))
}

pub fn api(shared: &Shared) -> Result<ReachabilityApi, Failure> {
    let judge = Arc::new(service(solver::limits(&shared.config.solver)?));
    Ok(ReachabilityApi { judge, queue: shared.context.queue.clone() })
}
