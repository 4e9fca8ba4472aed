//! The mate solver and winnability.

use std::num::{NonZeroU16, NonZeroUsize};
use std::sync::Arc;
use std::thread::available_parallelism;

use checkmate_application::analysis::{
    AnalysisService, MatingJudge, QueueLimits, QueuedAnalysis, SearchLimits, SolverBudget,
};
use checkmate_chasolver::Chasolver;
use checkmate_cli::output::{Failure, Outcome};
use checkmate_cli::{solve, winnability};
use checkmate_domain::variants::Variants;
use checkmate_rest::analysis::AnalysisApi;
use serde::Deserialize;

use super::Shared;
use crate::config::Seconds;

/// `[solver]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SolverConfig {
    default_seconds: Option<Seconds>,
    max_seconds: Option<Seconds>,
    queue_seconds: Option<Seconds>,
    table_megabytes: Option<NonZeroU16>,
    winnability_seconds: Option<Seconds>,
    winnability_searches: Option<NonZeroUsize>,
}

/// A judge for rulings. Its searches have slots of their own, which no analysis request can take.
pub fn mating_judge() -> MatingJudge {
    judge_within(SearchLimits::default())
}

pub fn solve(args: &solve::Args) -> Outcome {
    solve::run(args, &AnalysisService::new(mating_judge(), SolverBudget::default()))
}

pub fn winnability(args: &winnability::Args) -> Outcome {
    // Twice the workers, so that a search that was left at its deadline holds up no other.
    let workers = available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let limits =
        SearchLimits { time: args.seconds, at_once: workers.saturating_add(workers.get()) };
    winnability::run(args, &AnalysisService::new(judge_within(limits), SolverBudget::default()))
}

pub fn api(shared: &Shared) -> Result<AnalysisApi, Failure> {
    let config = &shared.config.solver;
    let or = |seconds: Option<Seconds>, default| seconds.map_or(default, |Seconds(time)| time);
    let (queue, budget, search) =
        (QueueLimits::default(), SolverBudget::default(), SearchLimits::default());
    let queue = QueueLimits {
        longest_search: or(config.max_seconds, queue.longest_search),
        longest_wait: or(config.queue_seconds, queue.longest_wait),
    };
    let budget = SolverBudget {
        time: or(config.default_seconds, budget.time.min(queue.longest_search)),
        table_bytes: config
            .table_megabytes
            .map_or(budget.table_bytes, |size| usize::from(size.get()) << 20),
    };
    if budget.time > queue.longest_search {
        return Err(Failure::usage("[solver] default_seconds is more than max_seconds"));
    }
    let judge = judge_within(SearchLimits {
        time: or(config.winnability_seconds, search.time),
        at_once: config.winnability_searches.unwrap_or(search.at_once),
    });
    let service = AnalysisService::new(judge, budget);
    let analysis = QueuedAnalysis::new(service, Variants::built_in(), shared.pool.clone(), queue);
    Ok(AnalysisApi::new(Arc::new(analysis)))
}

fn judge_within(limits: SearchLimits) -> MatingJudge {
    MatingJudge::new(Arc::new(Chasolver), limits)
}
