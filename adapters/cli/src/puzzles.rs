//! `checkmate puzzles`.

use std::io::{self, Write};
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
use crate::parallel::map_in_order;
use crate::printer::{PartOutput, Printer, counted};
use crate::reading::ReadingArgs;
use crate::sources;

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

/// A game's puzzles, each with the text that is printed unless it proves to be a repeat.
type SearchedGame = Result<Vec<(Puzzle, Vec<u8>)>, PgnError>;

/// Runs the command.
pub fn run(args: &Args, referee: &dyn Referee, puzzles: &dyn PuzzleFinder) -> Outcome {
    let finder = Finder::new(args.max_moves).ok_or_else(|| {
        Failure::usage(format!("--max-moves is 1 to {MAX_MOVES}; `checkmate solve` goes deeper"))
    })?;
    let (sources, progress) = sources::open(&args.paths, &["pgn"], args.reading.encoding)?;
    let started = Instant::now();
    // Some milliseconds of work each, so that even a small file keeps every core busy.
    let piece_bytes = (256 << 10) >> (4 * (args.max_moves - 1));
    let parts = Parts::new(sources, args.reading.moves.language);
    let (mut printer, search) = (Printer::new(args.json), puzzles.begin(finder, args.missed));
    let printed = map_in_order(
        parts.flat_map(|part| part.pieces(piece_bytes)),
        |part| {
            search_part(args, referee, &*search, &part).map(|games| (PartOutput::new(&part), games))
        },
        |searched: io::Result<_>| {
            let (mut report, games) = searched?;
            for game in games {
                for (puzzle, text) in report.add(game).into_iter().flatten() {
                    if search.list(&puzzle) {
                        report.answers.extend(text);
                    }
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

fn search_part(
    args: &Args,
    referee: &dyn Referee,
    search: &dyn PuzzleSearch,
    part: &Part,
) -> io::Result<Vec<SearchedGame>> {
    let with_text = |puzzle: Puzzle, record: &RecordedGame<'_>| {
        let (mut text, source) = (Vec::new(), format!("{}:{}", part.name, record.line()));
        let document = PuzzleDocument::new(&puzzle, record.tags(), None);
        match args.json {
            true => output::write_json(&mut text, &Cited::new(&source, &document))?,
            false => write_epd(&mut text, &puzzle, &document, record, &source)?,
        }
        Ok((puzzle, text))
    };
    let searched = |checked: Result<CheckedGame<'_>, PgnError>| match checked {
        Ok(CheckedGame { record, .. }) => {
            let puzzles = search.find(record.game(), &|| false).into_iter();
            puzzles.map(|puzzle| with_text(puzzle, &record)).collect::<io::Result<_>>().map(Ok)
        }
        Err(error) => Ok(Err(error)),
    };
    part.games.iter().flat_map(|batch| referee.check_games(batch)).map(searched).collect()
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
