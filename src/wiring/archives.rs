//! Files of games: checking and mending them, choosing among them, their puzzles and their moves.

use std::sync::Arc;
use std::time::Instant;

use checkmate_application::explorer::ExplorerService;
use checkmate_application::mending::MendingService;
use checkmate_application::puzzles::PuzzleService;
use checkmate_application::selection::SelectionService;
use checkmate_cli::output::{Failure, Outcome};
use checkmate_cli::{explore, pgn, puzzles};
use checkmate_domain::variants::Variants;
use checkmate_rest::archives::{ArchivePorts, ArchivesApi};

use super::{Shared, openings, referee, solver};

pub fn pgn(args: &pgn::Args, variants: Variants) -> Outcome {
    let referee = referee::service(variants.clone());
    pgn::run(args, &referee, &selector(&variants), &MendingService(variants))
}

pub fn puzzles(args: &puzzles::Args, variants: Variants) -> Outcome {
    let finder = PuzzleService { stopwatch: Box::new(Instant::now()), time: None };
    puzzles::run(args, &selector(&variants), &finder)
}

pub fn explore(args: &explore::Args, variants: Variants) -> Outcome {
    explore::run(args, &selector(&variants), &explorer(&variants))
}

pub fn api(Shared { config, variants, context, .. }: &Shared) -> Result<ArchivesApi, Failure> {
    let time = Some(solver::limits(&config.solver)?.default_time);
    let ports = ArchivePorts {
        selector: Box::new(selector(variants)),
        referee: Box::new(referee::service(variants.clone())),
        puzzles: Box::new(PuzzleService { stopwatch: Box::new(Instant::now()), time }),
        mender: Box::new(MendingService(variants.clone())),
        explorer: Box::new(explorer(variants)),
    };
    Ok(ArchivesApi { ports: Arc::new(ports), queue: context.queue.clone() })
}

fn selector(variants: &Variants) -> SelectionService {
    SelectionService { variants: variants.clone(), openings: openings() }
}

fn explorer(variants: &Variants) -> ExplorerService {
    ExplorerService { variants: variants.clone(), openings: openings() }
}
