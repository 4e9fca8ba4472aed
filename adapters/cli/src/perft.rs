//! `checkmate perft`.

use crate::output::{Failure, Outcome};

const EXAMPLES: &str = "Examples:
  checkmate perft 5";

/// Count the positions at a depth
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

/// Runs the command.
pub fn run(_args: &Args) -> Outcome {
    Err(Failure::usage("this build has no `perft` command"))
}
