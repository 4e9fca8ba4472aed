//! `checkmate solve`.

mod notation;
mod summary;
mod text;

use std::io;
use std::num::NonZeroUsize;
use std::time::Instant;

use checkmate_analysis::flaws::{Intention, Soundness};
use checkmate_documents::problem::Problem;
use checkmate_documents::solver::{OptionNames, SolutionDocument};
use checkmate_domain::AnyGame;
use checkmate_domain::solver::{self, MAX_MOVES, Stipulation, Unsolvable};
use checkmate_ports::inbound::solver::Solver;
use checkmate_readers::{Entry, GamePosition, Question, Reading, Task, search_time};
use indicatif::ProgressBar;

use crate::each_board::Inputs;
use crate::output::{self, Exit, Failure, Outcome, Palette};

const EXAMPLES: &str = "Examples:
  checkmate solve --fen 'kbK5/pp6/1P6/8/8/8/8/R7 w' --max-moves 2
  checkmate solve --fen 'kbK5/pp6/1P6/8/8/8/8/R7 w' --stipulation '#2' --tree
  checkmate solve --any --max-moves 16 --fen '8/8/8/8/8/2k5/8/K6Q w'
  checkmate solve --check examples/puzzles.epd
  checkmate solve --check --knight S collection.olv
  checkmate solve --json --seconds 60 puzzles/ > solutions.jsonl";

const DEFAULT_MOVES: u32 = 3;

/// Find the shortest forced mate, and every key move
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The puzzles.
    #[command(flatten)]
    pub inputs: Inputs,

    /// The longest mate to look for, 1 to 100 [default: what the problem states, else 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_MOVES)))]
    pub max_moves: Option<u32>,

    /// How long to search each puzzle [default: 10]
    #[arg(long, value_name = "S", value_parser = |text: &str| search_time(text).map(|_| text.to_owned()))]
    pub seconds: Option<String>,

    /// Exit with 1 unless each puzzle has its stated length, and one key or its stated number of solutions
    #[arg(long)]
    pub check: bool,

    /// Prove one mate within the length and stop, whether or not it is the shortest
    #[arg(long)]
    pub any: bool,

    /// What to solve: #3, #-3 (the side to move is mated), h#2, h#2.5 or s#2, or with = for stalemate [default: what the problem states]
    #[arg(long, value_name = "TEXT", value_parser = stipulation)]
    pub stipulation: Option<(Stipulation, Option<usize>)>,

    /// Print the whole solution, with threats, duals, tries and set play; with --any, the proof
    #[arg(long)]
    pub tree: bool,

    /// How many solutions each problem is meant to have [default: what the problem states]
    #[arg(long, value_name = "N")]
    pub solutions: Option<NonZeroUsize>,

    /// The knight's letter in the solutions. Composers write S
    #[arg(long, value_name = "LETTER", value_parser = ["N", "S"], ignore_case = true)]
    pub knight: Option<String>,

    /// Print only flaws and the summary
    #[arg(long, short)]
    pub quiet: bool,

    /// The most memory for each core's tables
    #[arg(long, value_name = "MB", default_value = "128", value_parser = clap::value_parser!(u16).range(1..))]
    pub table_megabytes: u16,
}

/// With any number of solutions that it states.
fn stipulation(text: &str) -> Result<(Stipulation, Option<usize>), Unsolvable> {
    let task = Task { stipulations: vec![text.to_owned()], ..Task::default() };
    let stated = task.stipulation().ok().flatten().ok_or(Unsolvable::Stipulation)?;
    Ok((stated, task.intended_solutions()))
}

/// The API's solution, with what its text needs.
struct SolvedProblem {
    solution: SolutionDocument,
    start: Box<dyn AnyGame>,
    question: solver::Question,
    soundness: Soundness,
}

impl SolvedProblem {
    fn is_flawed(&self) -> bool {
        self.solution.flaws.as_ref().is_some_and(|flaws| !flaws.is_empty())
    }
}

/// Runs the command.
pub fn run(args: &Args, solver: &dyn Solver) -> Outcome {
    let options = args.options()?;
    let (palette, started) = (Palette::for_stdout(), Instant::now());
    let mut summary = summary::Summary::default();
    summary.refused = args.inputs.for_each(
        Reading {
            stipulation: args.stipulation.map(|it| it.0),
            ..args.inputs.reading(GamePosition::Start)
        },
        Entry::into_twins,
        |question, bar| solve(question, &options, args.check, solver, bar),
        |out, origin, answer| {
            summary.add(origin, &answer);
            if args.quiet && !answer.is_flawed() {
                return Ok(());
            }
            match args.inputs.json {
                true => output::write_json(out, &origin.cite(&answer.solution)),
                false => text::write_answer(out, origin, &answer, args.quiet, &palette),
            }
        },
    )?;
    summary.write(&mut io::stderr(), started.elapsed(), args.quiet)?;
    if args.check {
        summary.write_table(&mut io::stderr())?;
    }
    Ok(Exit::faulty_if(summary.refused > 0 || (args.check && summary.flawed > 0)))
}

impl Args {
    /// What the flags say, which overrules what a problem does.
    fn options(&self) -> Result<Task, Failure> {
        let (stated, count) = self.stipulation.unzip();
        let asked = stated.filter(|_| self.max_moves.is_none());
        if let Some((asked, Err(limit))) =
            asked.map(|asked| (asked, solver::Question::exact(asked)))
        {
            return Err(Failure::usage(format!("It asks for {asked}, but {limit}.")));
        }
        let flag = |is_on: bool| is_on.then(|| true.to_string());
        Ok(Task {
            stipulations: Vec::from_iter(stated.map(|it| it.to_string())),
            max_moves: self.max_moves.map(|moves| moves.to_string()),
            seconds: self.seconds.clone(),
            solutions: self.solutions.map(NonZeroUsize::get).or(count.flatten()),
            knight: self.knight.clone(),
            any: flag(self.any),
            tree: flag(self.tree),
            ..Task::default()
        })
    }
}

fn solve(
    mut question: Question,
    options: &Task,
    check: bool,
    solver: &dyn Solver,
    bar: &ProgressBar,
) -> Result<SolvedProblem, Problem> {
    let (language, task) = (question.language, question.task_mut());
    task.overrule(options);
    let (keys, solutions, has_length) =
        (task.keys.clone(), task.intended_solutions(), task.max_moves.is_some());
    let (mut problem, notes) = question.into_problem(Some(DEFAULT_MOVES))?;
    if check || options.solutions.is_some() {
        // How far to search then stands for the length of a problem that states none.
        let length = has_length.then_some(problem.question.stipulation().moves);
        let unstated = Intention { length, keys, solutions, language, ..Intention::default() };
        problem.intention.get_or_insert(unstated).must_be_reachable = check;
    }
    let solved =
        solver.solve(&problem, &|| false, &|bounds| bar.set_message(text::progress(bounds)));
    bar.set_message("");
    let solved = solved.map_err(|error| notes.blame(error.into()))?;
    let solution = SolutionDocument::new(&problem, &solved, notes, OptionNames::Flags);
    let soundness = Soundness::of(solved.flaws.as_deref().unwrap_or_default());
    Ok(SolvedProblem { solution, start: solved.game, question: problem.question, soundness })
}
