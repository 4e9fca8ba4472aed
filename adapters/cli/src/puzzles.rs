//! `checkmate puzzles`.

use std::io::{self, Write};
use std::mem;
use std::path::PathBuf;
use std::time::Instant;

use checkmate_documents::archive::PuzzleDocument;
use checkmate_domain::pgn::{PgnError, RecordedGame};
use checkmate_domain::puzzles::{Finder, MAX_MOVES, Puzzle};
use checkmate_ports::inbound::puzzles::{PuzzleFinder, PuzzleSearch, PuzzleSummary};
use checkmate_ports::inbound::referee::{CheckedGame, Referee};
use checkmate_sources::{Part, Parts};

use crate::boards::Cited;
use crate::output::{self, Exit, Failure, Outcome};
use crate::parallel::{HandOver, PIECE_BYTES, map_in_pieces};
use crate::printer::{PartOutput, Printer, counted};
use crate::reading::ReadingArgs;
use crate::sources;
use crate::terminal::Escaping;

const EXAMPLES: &str = "Examples:
  checkmate puzzles examples/games.pgn > puzzles.epd
  checkmate puzzles --missed --max-moves 1 club/
  checkmate puzzles --json games.pgn.zst > puzzles.jsonl";

/// Find the forced mates with exactly one key in PGN games, and those that the player missed
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PGN files, compressed or not, or folders of them; - is standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The longest mate to look for, 1 to 5. With 1, no repeat is dropped
    #[arg(long, value_name = "N", default_value_t = 3)]
    max_moves: u32,

    /// Only those in which the player chose another move than the key
    #[arg(long)]
    missed: bool,

    /// Print one JSON object a line, in place of EPD
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    reading: ReadingArgs,
}

/// What the search of a part meets, in order.
enum Found {
    Game(Result<(), PgnError>),
    /// With the text that is printed unless it proves to be a repeat.
    Puzzle(Puzzle, Vec<u8>),
}

/// A part, or a piece of one, that has been searched.
type Searched = io::Result<(PartOutput, Vec<Found>)>;

/// Runs the command.
pub fn run(args: &Args, referee: &dyn Referee, puzzles: &dyn PuzzleFinder) -> Outcome {
    let finder = Finder::new(args.max_moves).ok_or_else(|| {
        Failure::usage(format!("--max-moves is 1 to {MAX_MOVES}; `checkmate solve` goes deeper"))
    })?;
    let (sources, progress) = sources::open(&args.paths, &["pgn"])?;
    let started = Instant::now();
    // Some milliseconds of work each, so that even a small file keeps every core busy.
    let piece_bytes = (256 << 10) >> (4 * (args.max_moves - 1));
    let parts = Parts::new(sources, args.reading.encoding, args.reading.moves.language);
    let (mut printer, search) = (Printer::new(args.json), puzzles.begin(finder, args.missed));
    let searcher = Searcher { args, referee, finder, search: &*search };
    let printed = map_in_pieces(
        parts.flat_map(|part| part.pieces(piece_bytes)),
        |part, hand_over| searcher.search(&part, hand_over),
        |searched| {
            let (mut report, found) = searched?;
            for found in found {
                match found {
                    Found::Game(game) => _ = report.add(game),
                    Found::Puzzle(puzzle, text) if search.list(&puzzle) => {
                        report.answers.extend(text)
                    }
                    Found::Puzzle(..) => {}
                }
            }
            progress.suspend(|| printer.print(report))
        },
    );
    progress.finish_and_clear();
    printed?;

    let PuzzleSummary { listed, missed, repeats, passed_over, .. } = search.summary();
    let mut counts = format!("{}, {missed} missed", counted(listed, "puzzle"));
    counts.extend((repeats > 0).then(|| format!(", {} dropped", counted(repeats, "repeat"))));
    counts.extend(
        (passed_over > 0).then(|| format!("; {passed_over} of other variants passed over")),
    );
    counts.extend((printer.bad_games > 0).then(|| format!("; {} invalid", printer.bad_games)));
    printer.write_summary(&mut io::stderr(), started.elapsed(), &counts)?;
    Ok(Exit::faulty_if(printer.has_faults()))
}

struct Searcher<'a> {
    args: &'a Args,
    referee: &'a dyn Referee,
    finder: Finder,
    search: &'a dyn PuzzleSearch,
}

impl Searcher<'_> {
    fn search(&self, part: &Part, hand_over: HandOver<'_, Searched>) -> Searched {
        let (mut report, mut found, mut bytes) = (PartOutput::new(part), Vec::new(), 0);
        // What repeats a puzzle of this part is sure to be dropped, and so needs no text.
        let mut repeats = self.finder.repeats();
        let mut add = |next: Found| {
            bytes += size_of::<Found>()
                + if let Found::Puzzle(_, text) = &next { text.len() } else { 0 };
            found.push(next);
            if bytes < PIECE_BYTES {
                return Ok(());
            }
            bytes = 0;
            hand_over(Ok((report.take_piece(), mem::take(&mut found))))
        };
        for checked in part.games.iter().flat_map(|batch| self.referee.check_games(batch)) {
            let record = match checked {
                Ok(CheckedGame { record, .. }) => record,
                Err(error) => {
                    add(Found::Game(Err(error)))?;
                    continue;
                }
            };
            add(Found::Game(Ok(())))?;
            for puzzle in self.search.find(record.game(), &|| false) {
                let mut text = Vec::new();
                if repeats.is_new(&puzzle.position) {
                    self.write(&mut text, &puzzle, &record, &part.name)?;
                }
                add(Found::Puzzle(puzzle, text))?;
            }
        }
        Ok((report, found))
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
        write_epd(&mut Escaping::for_stdout(out), puzzle, &document, record, &source)
    }
}

fn write_epd(
    out: &mut impl Write,
    puzzle: &Puzzle,
    document: &PuzzleDocument,
    record: &RecordedGame<'_>,
    source: &str,
) -> io::Result<()> {
    let PuzzleDocument { fen, key, mate_in, line, ply, .. } = document;
    let position = &puzzle.position;
    let [white, black] = ["White", "Black"].map(|side| record.tag(side).unwrap_or("?").trim());
    write!(
        out,
        "{} bm {}; dm {mate_in}; pv {}; hmvc {}; fmvn {}; id {}; c0 {};",
        fen.rsplitn(3, ' ').last().unwrap_or(fen),
        key.san,
        Vec::from_iter(line.iter().map(|m| &*m.san)).join(" "),
        position.halfmove_clock(),
        position.move_number(),
        quoted(&format!("{source} ply {ply}")),
        quoted(&format!("{white} - {black}")),
    )?;
    if let Some(played) = puzzle.played.filter(|_| puzzle.is_missed()) {
        write!(out, " c1 \"missed: {} was played\";", position.san(played))?;
    }
    writeln!(out)
}

/// EPD has no escapes that its readers agree on.
fn quoted(text: &str) -> String {
    let safe = |symbol: char| match symbol {
        '"' => '\'',
        '\\' => '/',
        _ if symbol.is_control() || symbol.is_whitespace() => ' ',
        _ => symbol,
    };
    format!("\"{}\"", String::from_iter(text.chars().map(safe)))
}
