//! `checkmate solve`.

mod stipulation;
mod text;

use std::io;
use std::time::{Duration, Instant};

use checkmate_documents::analysis::{SolutionDocument, starting_position};
use checkmate_documents::board::Moment;
use checkmate_documents::problem::Problem;
use checkmate_domain::solver::{MAX_MOVES, Solver};
use checkmate_domain::{Epd, Position, Setup};
use checkmate_ports::inbound::analysis::{Analyst, Puzzle};
use serde::Serialize;
use stipulation::Flaw;

use crate::each_board::{self, Inputs};
use crate::output::{self, Exit, Outcome, Palette};

const EXAMPLES: &str = "Examples:
  checkmate solve --fen 'kbK5/pp6/1P6/8/8/8/8/R7 w' --max-moves 2
  checkmate solve --check examples/puzzles.epd
  checkmate solve --json --seconds 60 puzzles/ > solutions.jsonl";

const DEFAULT_MOVES: u32 = 3;

/// Find the shortest forced mate, and every key move
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[non_exhaustive]
pub struct Args {
    /// The puzzles.
    #[command(flatten)]
    pub inputs: Inputs,

    /// The longest mate to look for, 1 to 20 [default: an EPD's `bm #N` or `dm N`, else 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_MOVES)))]
    pub max_moves: Option<u32>,

    /// How long to search each puzzle
    #[arg(long, value_name = "S", default_value = "10", value_parser = each_board::seconds)]
    pub seconds: Duration,

    /// Exit with 1 unless each puzzle has its stated length and exactly one key
    #[arg(long)]
    pub check: bool,
}

/// The API's solution, with what the puzzle's EPD adds.
#[derive(Serialize)]
struct Answer {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    #[serde(flatten)]
    solution: SolutionDocument,
    #[serde(skip_serializing_if = "Option::is_none")]
    stated_mate_in: Option<u32>,
    /// How it falls short of its stated length with one key. Present if it has such a length.
    #[serde(skip_serializing_if = "Option::is_none")]
    flaws: Option<Vec<Flaw>>,
    #[serde(skip)]
    start: Position,
}

/// Runs the command.
pub fn run(args: &Args, analyst: &dyn Analyst) -> Outcome {
    let (palette, started) = (Palette::for_stdout(), Instant::now());
    let mut summary = text::Summary::default();
    summary.refused = args.inputs.for_each(
        Moment::Start,
        |setup, epd| solve(args, analyst, setup, epd.map(Epd::new)),
        |out, origin, answer| {
            summary.add(&answer);
            match args.inputs.json {
                true => output::write_json(out, &origin.cite(&answer)),
                false => text::write_answer(out, origin, &answer, &palette),
            }
        },
    )?;
    summary.write(&mut io::stderr(), started.elapsed())?;
    Ok(Exit::faulty_if(summary.refused > 0 || (args.check && summary.flawed > 0)))
}

fn solve(
    args: &Args,
    analyst: &dyn Analyst,
    setup: Setup,
    epd: Option<Epd>,
) -> Result<Answer, Problem> {
    let (start, warnings) = starting_position(setup)?;
    let in_epd = epd.map_or(Ok(None), stipulation::stated_length)?;
    let max_moves = args.max_moves.or(in_epd).unwrap_or(DEFAULT_MOVES);
    let solver = Solver::new(max_moves).map_err(|limit| {
        Problem::malformed_request(format!("It states a mate in {max_moves}, but {limit}."))
    })?;
    let puzzle = Puzzle::new(start, solver, Some(args.seconds));
    let solution = SolutionDocument::new(&puzzle, &analyst.solve(&puzzle), warnings);

    let stated_mate_in = in_epd.or(args.max_moves.filter(|_| args.check));
    let language = args.inputs.reading.moves.language;
    let flaws = (args.check || stated_mate_in.is_some()).then(|| {
        let mut flaws = stipulation::flaws(&solution, stated_mate_in);
        flaws.extend(epd.and_then(|epd| stipulation::wrong_key(epd, &start, &solution, language)));
        flaws
    });
    let id = epd.and_then(|epd| epd.id());
    Ok(Answer { id, solution, stated_mate_in, flaws, start })
}
