//! `checkmate puzzles`.

mod epd;

use std::collections::HashSet;
use std::io::{self, Write};
use std::mem;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use checkmate_analysis::filter::Condition;
use checkmate_diagrams::worksheet::{Exercise, MOST_EXERCISES, worksheet};
use checkmate_documents::archive::PuzzleDocument;
use checkmate_domain::pgn::{PgnError, RecordedGame};
use checkmate_domain::puzzles::{Finder, MAX_MOVES, Puzzle};
use checkmate_ports::inbound::puzzles::{PuzzleFinder, PuzzleSearch, PuzzleSummary};
use checkmate_ports::inbound::selection::{GameSelector, SelectionSummary, Sifted};
use checkmate_sources::Part;

use crate::boards::Cited;
use crate::out_file::{self, Contents, Inputs, OutFile};
use crate::output::{self, Exit, Failure, Outcome};
use crate::parallel::{HandOver, PIECE_BYTES, map_in_pieces};
use crate::printer::{PartOutput, Printer, counted};
use crate::reading::ReadingArgs;
use crate::selection::{ArchiveInputs, FilterArgs, Sifter, condition};
use crate::terminal::Escaping;

const EXAMPLES: &str = "Examples:
  checkmate puzzles examples/games.pgn > puzzles.epd
  checkmate puzzles --missed --max-moves 1 club/
  checkmate puzzles --missed-by 'Smith, Anna' --limit 12 --sheet anna.html club/
  checkmate puzzles --json games.pgn.zst > puzzles.jsonl";

/// Find the forced mates with exactly one key in PGN games, or those that a player missed
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PGN files, compressed or not, or folders of them; - is standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The longest mate to look for, 1 to 5. With 1, no repeat is dropped
    #[arg(long, value_name = "N", default_value_t = 3)]
    max_moves: u32,

    /// The mates that the player missed, however many keys they have
    #[arg(long)]
    missed: bool,

    /// The mates that a player with this name missed
    #[arg(long, value_name = "TEXT", value_parser = condition("missed_by"))]
    missed_by: Vec<Condition>,

    /// Stop after so many puzzles
    #[arg(long, value_name = "N", value_parser = limit)]
    limit: Option<NonZeroUsize>,

    /// Also write them as a page to print: six diagrams a sheet, and the solutions last
    #[arg(long, value_name = "FILE.html")]
    sheet: Option<PathBuf>,

    /// Let --sheet replace a file that it would keep, though never an input or a store
    #[arg(long)]
    force: bool,

    /// Print one JSON object a line, in place of EPD
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    reading: ReadingArgs,

    #[command(flatten)]
    filters: FilterArgs,
}

fn limit(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "Give a number of puzzles from 1 up, such as 12.")
}

/// What the search of a part meets, in order.
enum Found {
    Game(Result<(), PgnError>),
    /// With what is printed, and what goes on the worksheet, unless it proves to be a repeat.
    Puzzle(Puzzle, Vec<u8>, Option<Box<Exercise>>),
}

/// A part, or a piece of one, that has been searched.
type Searched = io::Result<(PartOutput, SelectionSummary, Vec<Found>)>;

/// Why the inputs are not read to their end.
enum Stop {
    Limit,
    Failed(io::Error),
}

/// Runs the command.
pub fn run(args: &Args, selector: &dyn GameSelector, puzzles: &dyn PuzzleFinder) -> Outcome {
    let finder = Finder::new(args.max_moves).ok_or_else(|| {
        Failure::usage(format!("--max-moves is 1 to {MAX_MOVES}; `checkmate solve` goes deeper"))
    })?;
    let limit = most_puzzles(args)?;
    if args.sheet.as_ref().is_some_and(|path| path == "-") {
        return Err(Failure::usage(
            "--sheet needs a file, since the puzzles go to standard output",
        ));
    }
    let sifter = Sifter::new(selector.begin(args.filters.filter(&args.missed_by)?, false));
    let (inputs, started) = (ArchiveInputs::open(&args.paths, args.reading)?, Instant::now());
    let spared = || Inputs { sources: Some(&inputs.sources), settings: None };
    let sheet = args
        .sheet
        .as_ref()
        .map(|it| OutFile::create(it, &out_file::WORKSHEET, spared(), args.force));
    let (sheet, progress) = (sheet.transpose()?, inputs.progress.clone());
    // Some milliseconds of work each, so that even a small file keeps every core busy.
    let piece_bytes = (256 << 10) >> (4 * (args.max_moves - 1));
    let search = puzzles.begin(finder, args.missed || !args.missed_by.is_empty());
    let searcher = Searcher { args, sifter: &sifter, finder, search: &*search };
    let mut list = List {
        printer: Printer::new(args.json),
        selection: SelectionSummary::default(),
        exercises: Vec::new(),
        room: limit,
    };
    let listed = map_in_pieces(
        sifter.parts(inputs).flat_map(|part| part.pieces(piece_bytes)),
        |part, hand_over| searcher.search(&part, hand_over),
        |searched| {
            let printed = progress.suspend(|| list.add(searched?, &*search));
            match if sheet.is_some() { output::ignore_closed_pipe(printed) } else { printed } {
                Ok(()) if list.room == 0 => Err(Stop::Limit),
                other => other.map_err(Stop::Failed),
            }
        },
    );
    progress.finish_and_clear();
    if let Err(Stop::Failed(error)) = listed {
        return Err(error.into());
    }
    let written = sheet.map_or(Ok(()), |file| list.write_sheet(file));

    let List { printer, selection, room, .. } = list;
    let PuzzleSummary { listed, missed, repeats, passed_over, .. } = search.summary();
    let mut counts = format!("{}, {missed} missed", counted(listed, "puzzle"));
    counts.extend((repeats > 0).then(|| format!(", {} dropped", counted(repeats, "repeat"))));
    counts.extend((room == 0).then(|| format!("; stopped at the limit of {limit}")));
    counts.extend(
        (passed_over > 0).then(|| format!("; {passed_over} of other variants passed over")),
    );
    counts.extend((printer.bad_games > 0).then(|| format!("; {} invalid", printer.bad_games)));
    counts += &sifter.counts(&selection);
    printer.write_summary(&mut io::stderr(), started.elapsed(), &counts)?;
    sifter.write_summary(&mut io::stderr(), &selection, printer.games)?;
    if args.sheet.is_some() && listed == 0 && written.is_ok() {
        writeln!(io::stderr(), "No worksheet was written, since there is no puzzle for it.")?;
    }
    written?;
    Ok(Exit::faulty_if(printer.has_faults()))
}

fn most_puzzles(args: &Args) -> Result<usize, Failure> {
    let most = if args.sheet.is_some() { MOST_EXERCISES } else { usize::MAX };
    match args.limit.map_or(most, NonZeroUsize::get) {
        limit if limit > most => {
            Err(Failure::usage(format!("a worksheet has at most {most} puzzles")))
        }
        limit => Ok(limit),
    }
}

/// The puzzles that have been printed.
struct List {
    printer: Printer,
    selection: SelectionSummary,
    exercises: Vec<Exercise>,
    /// How many more may come.
    room: usize,
}

impl List {
    fn add(
        &mut self,
        (mut report, summary, found): (PartOutput, SelectionSummary, Vec<Found>),
        search: &dyn PuzzleSearch,
    ) -> io::Result<()> {
        self.selection += summary;
        for found in found {
            match found {
                Found::Game(game) => _ = report.add(game),
                Found::Puzzle(puzzle, text, exercise) if self.room > 0 && search.list(&puzzle) => {
                    report.answers.extend(text);
                    self.exercises.extend(exercise.map(|it| *it));
                    self.room -= 1;
                }
                Found::Puzzle(..) => {}
            }
        }
        self.printer.print(report)
    }

    fn write_sheet(&self, mut file: OutFile) -> Result<(), Failure> {
        if self.exercises.is_empty() {
            return file.finish(Contents::Faulty("there is no puzzle for it"));
        }
        file.write_all(worksheet(&self.exercises).as_bytes())?;
        file.finish(match self.printer.bad_inputs {
            0 => Contents::Whole,
            _ => Contents::Faulty("some of the input is unreadable"),
        })
    }
}

struct Searcher<'a> {
    args: &'a Args,
    sifter: &'a Sifter,
    finder: Finder,
    search: &'a dyn PuzzleSearch,
}

impl Searcher<'_> {
    fn search(&self, part: &Part, hand_over: HandOver<'_, Searched>) -> Searched {
        let (mut report, mut summary) = (PartOutput::new(part), SelectionSummary::default());
        let (mut found, mut bytes) = (Vec::new(), 0);
        // What repeats a puzzle of this part is sure to be dropped, and so needs no text.
        let mut repeats = self.finder.repeats();
        let mut add = |next: Found, report: &mut PartOutput| {
            bytes += size_of::<Found>()
                + if let Found::Puzzle(_, text, _) = &next { text.len() } else { 0 };
            found.push(next);
            if bytes + report.bytes() < PIECE_BYTES {
                return Ok(());
            }
            bytes = 0;
            hand_over(Ok((report.take_piece(), SelectionSummary::default(), mem::take(&mut found))))
        };
        for sifted in self.sifter.sift(part) {
            sifted
                .iter()
                .try_for_each(|game| self.sifter.account(game, &mut report, &mut summary))?;
            let (record, players) = match sifted {
                Ok(Sifted::Chosen(record, choice)) => (record, choice.found.players),
                other => {
                    add(Found::Game(other.map(drop)), &mut report)?;
                    continue;
                }
            };
            add(Found::Game(Ok(())), &mut report)?;
            let mut puzzles = self.search.find(record.game(), players, &|| false);
            if self.args.sheet.is_some() {
                // A mate that stands for several moves is one exercise.
                let mut seen = HashSet::new();
                puzzles.retain(|it| seen.insert((it.key(), it.line.last().copied())));
            }
            for puzzle in puzzles {
                let (mut text, mut exercise) = (Vec::new(), None);
                if repeats.is_new(&puzzle.position) {
                    self.write(&mut text, &puzzle, &record, &part.name)?;
                    exercise = self
                        .args
                        .sheet
                        .is_some()
                        .then(|| Box::new(Exercise::new(&puzzle, &record)));
                }
                add(Found::Puzzle(puzzle, text, exercise), &mut report)?;
            }
        }
        Ok((report, summary, found))
    }

    fn write(
        &self,
        out: &mut Vec<u8>,
        puzzle: &Puzzle,
        record: &RecordedGame<'_>,
        name: &str,
    ) -> io::Result<()> {
        let source = format!("{name}:{}", record.line());
        if self.args.json {
            let document = PuzzleDocument::new(puzzle, record.tags(), None);
            return output::write_json(out, &Cited::new(&source, &document));
        }
        let document = PuzzleDocument::new(puzzle, &[], None);
        epd::write(&mut Escaping::for_stdout(out), puzzle, &document, record, &source)
    }
}
