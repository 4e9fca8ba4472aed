//! The referee: positions, PGN and its mending, claims, puzzles and perft.

use std::sync::Arc;
use std::time::Instant;

use checkmate_application::claim::ClaimService;
use checkmate_application::mending::MendingService;
use checkmate_application::puzzles::PuzzleService;
use checkmate_application::referee::RefereeService;
use checkmate_cli::output::{Failure, Outcome};
use checkmate_cli::{pgn, puzzles};
use checkmate_domain::variants::Variants;
use checkmate_rest::positions::PositionsApi;

use super::{Shared, mating_judge, solver};

pub fn service(variants: Variants) -> RefereeService {
    RefereeService::new(variants, mating_judge())
}

pub fn pgn(args: &pgn::Args, variants: Variants) -> Outcome {
    pgn::run(args, &service(variants.clone()), &MendingService(variants))
}

pub fn puzzles(args: &puzzles::Args, variants: Variants) -> Outcome {
    let finder = PuzzleService { stopwatch: Box::new(Instant::now()), time: None };
    puzzles::run(args, &service(variants), &finder)
}

pub fn api(shared: &Shared) -> Result<PositionsApi, Failure> {
    let time = Some(solver::limits(&shared.config.solver)?.default_time);
    Ok(PositionsApi {
        referee: Arc::new(service(shared.variants.clone())),
        puzzles: Arc::new(PuzzleService { stopwatch: Box::new(Instant::now()), time }),
        mender: Arc::new(MendingService(shared.variants.clone())),
        claims: Arc::new(ClaimService(shared.variants.clone())),
        queue: shared.context.queue.clone(),
    })
}
