//! `checkmate solve`.

mod notation;
mod text;

use std::io;
use std::time::{Duration, Instant};

use checkmate_analysis::flaws::Intention;
use checkmate_documents::problem::Problem;
use checkmate_documents::solver::{OptionNames, SolutionDocument};
use checkmate_domain::solver::{Goal, MAX_PROOF_MOVES, Question, Stipulation, Unsolvable};
use checkmate_domain::variants::{Standard, goes_by};
use checkmate_domain::{AnyGame, Epd, Setup};
use checkmate_ports::inbound::solver::{ChessProblem, Solver};
use checkmate_readers::board::GamePosition;
use checkmate_readers::chess_problem::pose;
use checkmate_readers::stipulation;
use indicatif::ProgressBar;
use serde::Serialize;

use crate::each_board::{self, Inputs};
use crate::output::{self, Exit, Failure, Outcome, Palette};

const EXAMPLES: &str = "Examples:
  checkmate solve --fen 'kbK5/pp6/1P6/8/8/8/8/R7 w' --max-moves 2
  checkmate solve --fen 'kbK5/pp6/1P6/8/8/8/8/R7 w' --stipulation '#2' --tree
  checkmate solve --any --max-moves 16 --fen '8/8/8/8/8/2k5/8/K6Q w'
  checkmate solve --check examples/puzzles.epd
  checkmate solve --json --seconds 60 puzzles/ > solutions.jsonl";

const DEFAULT_MOVES: u32 = 3;

/// Find the shortest forced mate, and every key move
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The puzzles.
    #[command(flatten)]
    pub inputs: Inputs,

    /// The longest mate to look for, 1 to 20, or to 100 with --any [default: an EPD's `bm #N` or `dm N`, else 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PROOF_MOVES)))]
    pub max_moves: Option<u32>,

    /// How long to search each puzzle
    #[arg(long, value_name = "S", default_value = "10", value_parser = each_board::seconds)]
    pub seconds: Duration,

    /// Exit with 1 unless each puzzle has its stated length and exactly one key
    #[arg(long)]
    pub check: bool,

    /// Prove one mate within the length and stop, whether or not it is the shortest
    #[arg(long)]
    pub any: bool,

    /// What to solve: #3, #-3 (the side to move is mated), h#2, h#2.5 or s#2 [default: an EPD's `bm`]
    #[arg(long, value_name = "TEXT")]
    pub stipulation: Option<Stipulation>,

    /// Print the whole solution, with threats, duals, tries and set play; with --any, the proof
    #[arg(long)]
    pub tree: bool,

    /// Print only flaws and the summary
    #[arg(long)]
    pub quiet: bool,

    /// standard or chess960 [default: an EPD's `variant`, else standard]
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,

    /// The most memory for each core's tables
    #[arg(long, value_name = "MB", default_value = "128", value_parser = clap::value_parser!(u16).range(1..))]
    pub table_megabytes: u16,
}

/// The API's solution, with the problem's `id`.
#[derive(Serialize)]
struct SolvedProblem {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    #[serde(flatten)]
    solution: SolutionDocument,
    #[serde(skip)]
    start: Box<dyn AnyGame>,
    #[serde(skip)]
    question: Question,
}

impl SolvedProblem {
    fn is_flawed(&self) -> bool {
        self.solution.flaws.as_ref().is_some_and(|flaws| !flaws.is_empty())
    }
}

/// Runs the command.
pub fn run(args: &Args, solver: &dyn Solver) -> Outcome {
    if let Some(asked) = asked(args, args.stipulation) {
        question(args, asked)
            .map_err(|limit| Failure::usage(format!("It asks for {asked}, but {limit}.")))?;
    }
    let (palette, started) = (Palette::for_stdout(), Instant::now());
    let mut summary = text::Summary::default();
    summary.refused = args.inputs.for_each(
        GamePosition::Start,
        |setup, epd, bar| solve(args, solver, setup, epd.map(Epd::new), bar),
        |out, origin, answer| {
            summary.add(&answer);
            if args.quiet && !answer.is_flawed() {
                return Ok(());
            }
            match args.inputs.json {
                true => output::write_json(out, &origin.cite(&answer)),
                false => text::write_answer(out, origin, &answer, args.quiet, &palette),
            }
        },
    )?;
    summary.write(&mut io::stderr(), started.elapsed(), args.quiet)?;
    Ok(Exit::faulty_if(summary.refused > 0 || (args.check && summary.flawed > 0)))
}

/// What to search for. `--max-moves` says how far, whatever length is stated.
fn asked(args: &Args, stated: Option<Stipulation>) -> Option<Stipulation> {
    let goal = stated.map_or(Goal::Mate, |stated| stated.goal);
    args.max_moves.map(|moves| Stipulation::new(goal, moves)).or(stated)
}

fn question(args: &Args, asked: Stipulation) -> Result<Question, Unsolvable> {
    let question = if args.any { Question::any(asked) } else { Question::exact(asked) };
    Ok(question?.with_tree(args.tree))
}

fn solve(
    args: &Args,
    solver: &dyn Solver,
    setup: Setup,
    epd: Option<Epd>,
    bar: &ProgressBar,
) -> Result<SolvedProblem, Problem> {
    let stated = match (args.stipulation, epd) {
        (None, Some(epd)) => stipulation::stated(epd)?,
        (given, _) => given,
    };
    let asked = asked(args, stated).unwrap_or(Stipulation::new(Goal::Mate, DEFAULT_MOVES));
    let question = question(args, asked)
        .map_err(|limit| Problem::malformed_request(format!("It states {asked}, but {limit}.")))?;
    let variant = args.variant.as_deref().or_else(|| epd?.operation("variant"));
    let variant = variant.filter(|name| !goes_by::<Standard>(name)).map(str::to_owned);
    // The board was read as standard chess, which has not all of Chess960's castling rights.
    let as_written = epd.filter(|epd| {
        variant.is_some() && setup.has_omissions() && epd.operation("moves").is_none()
    });
    let (fen, warnings) = match as_written {
        Some(epd) => (epd.fen().into_owned(), Vec::new()),
        None => pose(setup, question)?,
    };
    let length = stated.map(|it| it.moves).or(args.max_moves.filter(|_| args.check));
    let intention = (args.check || length.is_some()).then(|| Intention {
        length,
        keys: epd.map(stipulation::stated_keys).unwrap_or_default(),
        language: args.inputs.reading.moves.language,
    });
    let problem = ChessProblem { variant, fen, question, intention, time: Some(args.seconds) };

    let solved =
        solver.solve(&problem, &|| false, &|bounds| bar.set_message(text::progress(bounds)));
    bar.set_message("");
    let solved = solved?;
    let solution = SolutionDocument::new(&problem, &solved, warnings, OptionNames::Flags);
    Ok(SolvedProblem { id: epd.and_then(|epd| epd.id()), solution, start: solved.game, question })
}
