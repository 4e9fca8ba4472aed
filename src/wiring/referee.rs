//! The referee: positions, PGN, puzzles and perft.

use std::sync::Arc;

use checkmate_application::analysis::{QueueLimits, SolverBudget};
use checkmate_application::bulk::QueuedReferee;
use checkmate_application::referee::RefereeService;
use checkmate_cli::output::Outcome;
use checkmate_cli::{perft, pgn, position, puzzles};
use checkmate_domain::variants::Variants;
use checkmate_rest::positions::PositionsApi;

use super::Shared;

pub fn position(args: position::Args, variants: Variants) -> Outcome {
    position::run(&args, &referee(variants))
}

pub fn pgn(args: pgn::Args, variants: Variants) -> Outcome {
    pgn::run(&args, &referee(variants))
}

pub fn puzzles(args: &puzzles::Args, variants: Variants) -> Outcome {
    puzzles::run(args, &referee(variants))
}

pub fn perft(args: perft::Args, variants: Variants) -> Outcome {
    perft::run(&args, &referee(variants))
}

pub fn api(shared: &Shared) -> PositionsApi {
    let (solver, limits) = (&shared.config.solver, QueueLimits::default());
    let longest_wait = solver.queue_seconds.map_or(limits.longest_wait, |seconds| seconds.0);
    let longest_search = solver.max_seconds.map_or(limits.longest_search, |seconds| seconds.0);
    let search_time = solver.default_seconds.map_or(SolverBudget::default().time, |it| it.0);
    let (referee, pool) = (Arc::new(referee(shared.variants.clone())), shared.pool.clone());
    let bulk =
        QueuedReferee::new(referee.clone(), pool, longest_wait, search_time.min(longest_search));
    PositionsApi::new(referee).with_bulk(Arc::new(bulk))
}

fn referee(variants: Variants) -> RefereeService {
    RefereeService::new(variants, super::analysis::mating_judge())
}
