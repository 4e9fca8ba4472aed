//! The referee: positions, PGN and perft.

use std::sync::Arc;

use checkmate_application::referee::RefereeService;
use checkmate_cli::output::Outcome;
use checkmate_cli::{perft, pgn, position};
use checkmate_domain::variants::Variants;
use checkmate_rest::positions::PositionsApi;

use super::Shared;

pub fn position(args: position::Args) -> Outcome {
    position::run(&args, &referee())
}

pub fn pgn(args: pgn::Args) -> Outcome {
    pgn::run(&args, &referee())
}

pub fn perft(args: perft::Args) -> Outcome {
    perft::run(&args, &referee())
}

pub fn api(_shared: &Shared) -> PositionsApi {
    PositionsApi::new(Arc::new(referee()))
}

fn referee() -> RefereeService {
    RefereeService::new(Variants::built_in(), super::analysis::mating_judge())
}
