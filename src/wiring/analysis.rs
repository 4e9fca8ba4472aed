//! The mate solver and winnability.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::thread::available_parallelism;
use std::time::Duration;

use checkmate_application::analysis::{
    AnalysisService, MatingJudge, QueueLimits, QueuedAnalysis, SearchLimits, SolverBudget,
};
use checkmate_chasolver::Chasolver;
use checkmate_cli::output::{Failure, Outcome};
use checkmate_cli::{solve, winnability};
use checkmate_domain::variants::Variants;
use checkmate_rest::analysis::AnalysisApi;

use super::Shared;
use crate::config::sections::Seconds;

/// A judge for games and the referee, whose rulings have no limit of time.
pub fn mating_judge() -> MatingJudge {
    MatingJudge::new(Arc::new(Chasolver), SearchLimits::default())
}

pub fn solve(args: &solve::Args, variants: Variants) -> Outcome {
    let mut budget = SolverBudget::default();
    budget.table_bytes = usize::from(args.table_megabytes) << 20;
    let service = AnalysisService::new(mating_judge(), budget).with_variants(variants);
    solve::run(args, &service.with_cores(available_parallelism().unwrap_or(NonZeroUsize::MIN)))
}

pub fn winnability(args: &winnability::Args) -> Outcome {
    // Twice the workers, so that a search that was left at its deadline holds up no other.
    let workers = available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let judge = judge_within(args.seconds, workers.saturating_add(workers.get()));
    winnability::run(args, &AnalysisService::new(judge, SolverBudget::default()))
}

pub fn api(shared: &Shared) -> Result<AnalysisApi, Failure> {
    let config = &shared.config.solver;
    let or = |seconds: Option<Seconds>, default| seconds.map_or(default, |Seconds(time)| time);
    let (mut queue, mut budget) = (QueueLimits::default(), SolverBudget::default());
    queue.longest_search = or(config.max_seconds, queue.longest_search);
    queue.longest_wait = or(config.queue_seconds, queue.longest_wait);
    budget.time = or(config.default_seconds, budget.time.min(queue.longest_search));
    if let Some(megabytes) = config.table_megabytes {
        budget.table_bytes = usize::from(megabytes.get()) << 20;
    }
    if budget.time > queue.longest_search {
        return Err(Failure::usage("[solver] default_seconds is more than max_seconds"));
    }
    let search = SearchLimits::default();
    let judge = judge_within(
        or(config.winnability_seconds, search.time),
        config.winnability_searches.unwrap_or(search.at_once),
    );
    let service = AnalysisService::new(judge, budget);
    let analysis =
        QueuedAnalysis::new(service, shared.variants.clone(), shared.pool.clone(), queue);
    Ok(AnalysisApi::new(Arc::new(analysis)))
}

fn judge_within(time: Duration, at_once: NonZeroUsize) -> MatingJudge {
    let mut limits = SearchLimits::default();
    (limits.time, limits.at_once) = (time, at_once);
    MatingJudge::new(Arc::new(Chasolver), limits)
}
