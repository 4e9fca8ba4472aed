//! `checkmate detect`.

use crate::output::{Failure, Outcome};

const EXAMPLES: &str = "Examples:
  checkmate detect examples/scholars-mate.json";

/// Judge boards: is it checkmate, who wins, and by which pieces
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

/// Runs the command.
pub fn run(_args: &Args) -> Outcome {
    Err(Failure::usage("this build has no `detect` command"))
}
