//! `checkmate perft`.

use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use checkmate_ports::inbound::referee::Referee;
use checkmate_readers::{Question, Reading};

use crate::output::{self, Exit, Outcome, Palette};
use crate::position::{StartArgs, refuse, report_problem, write_all_warnings};

const EXAMPLES: &str = "Examples:
  checkmate perft 5
  checkmate perft 4 --divide --fen '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -'";

/// Count the sequences of legal moves, on one thread: the usual test of a move generator
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many plies, up to 64. Each takes about thirty times as long as the last
    #[arg(value_parser = clap::value_parser!(u32).range(..=64))]
    pub depth: u32,

    /// Where play starts.
    #[command(flatten)]
    pub start: StartArgs,

    /// First print the count after each legal move
    #[arg(long)]
    pub divide: bool,
}

/// Runs the command.
pub fn run(args: &Args, referee: &dyn Referee) -> Outcome {
    let (start, notes) = match args.start.question(Reading::USUAL).and_then(Question::into_start) {
        Ok(read) => read,
        Err(problem) => return report_problem(&problem, false),
    };
    let started = Instant::now();
    let perft = match referee.perft(&start, args.depth) {
        Ok(perft) => perft,
        Err(error) => return refuse(error, false),
    };
    let (seconds, palette) = (started.elapsed().as_secs_f64(), Palette::for_stderr());
    write_all_warnings(&mut io::stderr(), &notes, &perft.warnings, &palette)?;
    if io::stderr().is_terminal() {
        let (dim, rate) = (palette.dim, perft.total as f64 / seconds / 1e6);
        writeln!(io::stderr(), "{dim}{seconds:.3} s, {rate:.0} million a second{dim:#}")?;
    }

    let mut out = output::stdout();
    if args.divide {
        for (first, count) in &perft.by_first_move {
            writeln!(out, "{first}: {count}")?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{}", perft.total)?;
    out.flush()?;
    Ok(Exit::Answered)
}
