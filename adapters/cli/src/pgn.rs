//! `checkmate pgn`.

use crate::output::{Failure, Outcome};

const EXAMPLES: &str = "Examples:
  checkmate pgn games.pgn";

/// Replay PGN games, and report how each stands
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

/// Runs the command.
pub fn run(_args: &Args) -> Outcome {
    Err(Failure::usage("this build has no `pgn` command"))
}
