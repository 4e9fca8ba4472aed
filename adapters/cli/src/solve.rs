//! `checkmate solve`.

use crate::output::{Failure, Outcome};

const EXAMPLES: &str = "Examples:
  checkmate solve puzzles.epd --max-moves 2";

/// Find forced mates
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

/// Runs the command.
pub fn run(_args: &Args) -> Outcome {
    Err(Failure::usage("this build has no `solve` command"))
}
