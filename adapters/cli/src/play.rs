//! `checkmate play`.

use crate::output::{Failure, Outcome};

const EXAMPLES: &str = "Examples:
  checkmate play";

/// Play a game in the terminal
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

/// Runs the command.
pub fn run(_args: &Args) -> Outcome {
    Err(Failure::usage("this build has no `play` command"))
}
