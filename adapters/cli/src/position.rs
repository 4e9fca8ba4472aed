//! `checkmate position`.

use crate::output::{Failure, Outcome};

const EXAMPLES: &str = "Examples:
  checkmate position e4 e5 Nf3";

/// Play moves from a position, and show its status and legal moves
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

/// Runs the command.
pub fn run(_args: &Args) -> Outcome {
    Err(Failure::usage("this build has no `position` command"))
}
