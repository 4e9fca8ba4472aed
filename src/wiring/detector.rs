//! The checkmate detector.

use checkmate_cli::detect;
use checkmate_cli::output::Outcome;

pub fn detect(args: detect::Args) -> Outcome {
    detect::run(&args)
}
