//! `checkmate pgn`.

mod out_file;
mod selection;
mod statistics;

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use checkmate_documents::position::RecordedGameDocument;
use checkmate_ports::inbound::referee::{CheckedGame, Referee};
use checkmate_sources::{Part, Parts};

use self::out_file::OutFile;
use self::selection::Filters;
use self::statistics::ArchiveTotals;
use crate::output::{self, Exit, Failure, Outcome, Palette, printable};
use crate::parallel::map_in_order;
use crate::position::{describe, write_warnings};
use crate::printer::{PartOutput, Printer};
use crate::reading::ReadingArgs;
use crate::sources;

const EXAMPLES: &str = "Examples:
  checkmate pgn games.pgn
  checkmate pgn --quiet collection/
  checkmate pgn --pattern smothered --out smothered.pgn collection/
  checkmate pgn --json games.pgn.zst > games.jsonl
  checkmate pgn --encoding windows-1251 --language ru games.zip";

/// Check PGN games move by move, find games and mates among them, and write those out
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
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

    /// Write the chosen games as PGN, with their comments and variations; - is standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    pub(crate) reading: ReadingArgs,

    #[command(flatten)]
    selection: Filters,
}

/// Runs the command.
pub fn run(args: &Args, referee: &dyn Referee) -> Outcome {
    let prints_pgn = args.out.as_ref().is_some_and(|path| path.as_os_str() == "-");
    if prints_pgn && args.json {
        return Err(Failure::usage("--json and `--out -` both need standard output; name a file"));
    }
    let (sources, progress) = sources::open(&args.paths, &["pgn"], args.reading.encoding)?;
    let out = args.out.as_ref().filter(|_| !prints_pgn);
    let mut out = out.map(|path| OutFile::create(path, &args.paths)).transpose()?;
    let started = Instant::now();
    let checker = Checker { args, referee, prints_pgn, palette: Palette::for_stdout() };
    let (mut printer, mut statistics, mut warned) =
        (Printer::new(args.json), ArchiveTotals::default(), 0);
    let printed = map_in_order(
        Parts::new(sources, args.reading.moves.language),
        |part| checker.check(&part),
        |checked: io::Result<CheckedPart>| {
            let checked = checked?;
            statistics += checked.statistics;
            warned += checked.warned;
            out.iter_mut().try_for_each(|file| file.write(&checked.pgn))?;
            match progress.suspend(|| printer.print(checked.report)) {
                // The file is still wanted when the reader of the list has seen enough.
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe && out.is_some() => Ok(()),
                printed => printed,
            }
        },
    );
    progress.finish_and_clear();
    printed?;
    out.map_or(Ok(()), |file| file.finish(printer.bad_inputs > 0))?;

    let (invalid, clean) =
        (printer.bad_games, (printer.games - printer.bad_games).saturating_sub(warned));
    let mut counts = format!("{clean} clean, {warned} with warnings, {invalid} invalid");
    if !args.selection.is_everything() {
        counts += &format!("; {} chosen", statistics.chosen);
    }
    printer.write_summary(&mut io::stderr(), started.elapsed(), &counts)?;
    if printer.games > 1 {
        statistics.write(&mut io::stderr())?;
    }
    Ok(Exit::faulty_if(printer.has_faults()))
}

/// A part of an input, checked.
struct CheckedPart {
    report: PartOutput,
    /// Its chosen games, for the file of `--out`.
    pgn: Vec<u8>,
    statistics: ArchiveTotals,
    warned: usize,
}

struct Checker<'a> {
    args: &'a Args,
    referee: &'a dyn Referee,
    prints_pgn: bool,
    palette: Palette,
}

impl Checker<'_> {
    fn check(&self, part: &Part) -> io::Result<CheckedPart> {
        let (mut report, mut statistics, mut warned) =
            (PartOutput::new(part), ArchiveTotals::default(), 0);
        let mut pgn = String::new();
        for checked in part.games.iter().flat_map(|batch| self.referee.check_games(batch)) {
            let checked = checked.inspect_err(|error| statistics.add_error(error));
            let Some(game) = report.add(checked) else { continue };
            warned += usize::from(!game.warnings.is_empty());
            if !self.args.selection.takes(&game) {
                continue;
            }
            statistics.add_game(&game);
            if self.args.out.is_some() {
                fmt::write(&mut pgn, format_args!("{}", game.record.tree()))
                    .map_err(io::Error::other)?;
            }
            if self.prints_pgn {
                report.answers.extend_from_slice(pgn.as_bytes());
                pgn.clear();
            } else {
                self.write_game(&mut report.answers, &part.name, &game)?;
            }
        }
        Ok(CheckedPart { report, pgn: pgn.into_bytes(), statistics, warned })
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
