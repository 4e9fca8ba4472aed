//! The referee: positions, PGN and perft.

use checkmate_cli::output::Outcome;
use checkmate_cli::{perft, pgn, position};
use checkmate_rest::positions::PositionsApi;

use super::Shared;

pub fn position(args: position::Args) -> Outcome {
    position::run(&args)
}

pub fn pgn(args: pgn::Args) -> Outcome {
    pgn::run(&args)
}

pub fn perft(args: perft::Args) -> Outcome {
    perft::run(&args)
}

pub fn api(shared: &Shared) -> PositionsApi {
    PositionsApi::new(&shared.context)
}
