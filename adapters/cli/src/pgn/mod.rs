//! `checkmate pgn`.

mod batches;
mod printer;

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use checkmate_documents::position::RecordedGameDocument;
use checkmate_documents::problem::Problem;
use checkmate_domain::pgn::{Cause, PgnError};
use checkmate_ports::inbound::referee::{CheckedGame, Referee};

use self::batches::{Part, Parts};
use self::printer::Printer;
use crate::output::{self, Exit, Outcome, Palette, printable};
use crate::parallel::map_in_order;
use crate::position::{describe, write_warnings};
use crate::reading::ReadingArgs;
use crate::sources::Sources;

const EXAMPLES: &str = "Examples:
  checkmate pgn games.pgn
  checkmate pgn --quiet collection/
  checkmate pgn --json games.pgn.zst > games.jsonl
  checkmate pgn --encoding windows-1251 --language ru games.zip";

/// Check PGN games: every move, every variation, and the result against the board
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[non_exhaustive]
pub struct Args {
    /// PGN files, compressed or not, or folders of them; - is standard input
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// Print one JSON object a line: a game, or a problem
    #[arg(long)]
    pub json: bool,

    /// Print only the games that have a problem or a warning
    #[arg(long, short)]
    pub quiet: bool,

    #[command(flatten)]
    pub(crate) reading: ReadingArgs,
}

/// Runs the command.
pub fn run(args: &Args, referee: &dyn Referee) -> Outcome {
    let sources = Sources::new(&args.paths, &["pgn"], args.reading.encoding)?;
    let (progress, started) = (sources.progress(), Instant::now());
    let checker = Checker { args, referee, palette: Palette::for_stdout() };
    let mut printer = Printer::new(args.json);
    let printed = map_in_order(
        Parts::new(sources),
        |part| checker.check(part),
        |report| progress.suspend(|| printer.print(report?)),
    );
    progress.finish_and_clear();
    printed?;
    printer.write_summary(&mut io::stderr(), started.elapsed())?;
    Ok(Exit::faulty_if(printer.has_faults()))
}

/// A part of an input, checked and ready to print.
struct Report {
    name: Arc<str>,
    ends_input: bool,
    answers: Vec<u8>,
    /// How many games it holds, good or bad.
    games: usize,
    warned: usize,
    /// Left unwritten, since only the printer knows how many games came before this part.
    errors: Vec<Interruption>,
    unreadable: Option<Problem>,
}

struct Interruption {
    /// How many bytes of the answers come before it.
    offset: usize,
    /// How many of the part's games come before it.
    games: usize,
    error: PgnError,
}

struct Checker<'a> {
    args: &'a Args,
    referee: &'a dyn Referee,
    palette: Palette,
}

impl Checker<'_> {
    fn check(&self, part: Part) -> io::Result<Report> {
        let Part { name, games, unreadable, is_last } = part;
        let batch = games.map(|batch| batch.with_language(self.args.reading.moves.language));
        let (mut answers, mut errors) = (Vec::with_capacity(64 << 10), Vec::new());
        let (mut games, mut warned) = (0, 0);
        for checked in batch.iter().flat_map(|batch| self.referee.check_games(batch)) {
            match checked {
                Ok(game) => {
                    self.write_game(&mut answers, &name, &game)?;
                    warned += usize::from(!game.warnings.is_empty());
                    games += 1;
                }
                Err(error) => {
                    let is_game = *error.cause() != Cause::StrayText;
                    errors.push(Interruption { offset: answers.len(), games, error });
                    games += usize::from(is_game);
                }
            }
        }
        Ok(Report { name, ends_input: is_last, answers, games, warned, errors, unreadable })
    }

    fn write_game(&self, out: &mut Vec<u8>, name: &str, checked: &CheckedGame) -> io::Result<()> {
        let CheckedGame { record, status, warnings, .. } = checked;
        if self.args.quiet && warnings.is_empty() {
            return Ok(());
        }
        if self.args.json {
            let source = fmt::from_fn(|f| write!(f, "{name}:{}", record.line()));
            return output::write_json(out, &RecordedGameDocument::new(checked, &source));
        }
        let [white, black] = ["White", "Black"].map(|side| record.tag(side).unwrap_or("?").trim());
        let (game, strong) = (record.game(), self.palette.strong);
        writeln!(
            out,
            "{}:{}: {} - {}  {strong}{}{strong:#}  {} {}, {}",
            printable(name),
            record.line(),
            printable(white),
            printable(black),
            record.result_text(),
            game.ply(),
            if game.ply() == 1 { "ply" } else { "plies" },
            describe(*status, game.turn())
        )?;
        write_warnings(out, warnings, &self.palette)
    }
}
