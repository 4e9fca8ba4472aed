//! The referee: positions, PGN and perft.

use std::sync::Arc;

use checkmate_application::referee::RefereeService;
use checkmate_cli::output::Outcome;
use checkmate_cli::{perft, pgn, position};
use checkmate_domain::variants::Variants;
use checkmate_rest::positions::PositionsApi;

use super::Shared;

pub fn position(args: position::Args, variants: Variants) -> Outcome {
    position::run(&args, &referee(variants))
}

pub fn pgn(args: pgn::Args, variants: Variants) -> Outcome {
    pgn::run(&args, &referee(variants))
}

pub fn perft(args: perft::Args, variants: Variants) -> Outcome {
    perft::run(&args, &referee(variants))
}

pub fn api(shared: &Shared) -> PositionsApi {
    PositionsApi::new(Arc::new(referee(shared.variants.clone())))
}

fn referee(variants: Variants) -> RefereeService {
    RefereeService::new(variants, super::analysis::mating_judge())
}
