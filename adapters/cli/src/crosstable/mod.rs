//! `checkmate crosstable`.

mod csv;
mod grid;
mod html;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;

use checkmate_analysis::crosstable::{Crosstable, DoubtKind, GameReport, Grouping};
use checkmate_analysis::names::plain;
use checkmate_analysis::standings::Tiebreaks;
use checkmate_documents::crosstable::CrosstableDocument;
use checkmate_documents::crosstable::trf::trf;
use checkmate_ports::inbound::crosstable::{MOST_GAMES, Tabulator};
use checkmate_sources::{Part, Parts};

use self::grid::Grid;
use crate::output::{self, Exit, Failure, Outcome, Palette};
use crate::parallel::map_in_order;
use crate::printer::{PartOutput, Printer, counted};
use crate::reading::ReadingArgs;
use crate::selection::ArchiveInputs;
use crate::terminal::{Escaping, printable};

const EXAMPLES: &str = "Examples:
  checkmate crosstable championship.pgn
  checkmate crosstable --tiebreaks sb,wins --html rounds/ > table.html
  checkmate crosstable --event 'club championship' --trf season.pgn > report.trf";

/// Make the crosstable of each event in PGN games, with FIDE's tie-breaks
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PGN files, compressed or not, or folders of them; - is standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// In their order, from direct_encounter (DE), wins (WIN), games_won (WON), sonneborn_berger (SB)
    /// and koya (KS); or none [default: DE,WIN,SB,KS]
    #[arg(long, value_name = "LIST")]
    tiebreaks: Option<Tiebreaks>,

    /// Only the event with this name, or else those whose names hold it
    #[arg(long, value_name = "TEXT")]
    event: Option<String>,

    /// Put all the games in one table, whatever their events
    #[arg(long)]
    one_event: bool,

    /// Print one JSON object for each event
    #[arg(long, group = "form")]
    json: bool,

    /// Print one CSV table, with a row for each player of each event
    #[arg(long, group = "form")]
    csv: bool,

    /// Print a web page that needs no other file
    #[arg(long, group = "form")]
    html: bool,

    /// Print one event as FIDE's tournament report file
    #[arg(long, group = "form")]
    trf: bool,

    #[command(flatten)]
    reading: ReadingArgs,
}

/// Runs the command.
pub fn run(args: &Args, tabulator: &dyn Tabulator) -> Outcome {
    let (reports, printer) = read(args, tabulator)?;
    if let Some(text) = args.event.as_ref().filter(|_| reports.is_empty() && printer.games > 0) {
        let games = counted(printer.games, "game");
        return Err(Failure::error(format!(
            "Of {games}, none has an event whose name holds {text:?}."
        )));
    }
    let grouping = if args.one_event { Grouping::AsOne } else { Grouping::ByEvent };
    let mut tables =
        tabulator.tables(reports, grouping, &args.tiebreaks.clone().unwrap_or_default());
    let warnings = Vec::from_iter(tables.iter().flat_map(|table| warnings(args, table)));
    tables.retain(|table| table.games() > 0);
    if !tables.is_empty() {
        write(args, &tables)?;
    }
    let mut errors = io::BufWriter::new(io::stderr());
    warnings.iter().try_for_each(|warning| writeln!(errors, "{warning}"))?;
    errors.flush()?;
    if tables.is_empty() && printer.games > 0 {
        return Err(Failure::error(
            "No game names two different players in its White and Black tags.",
        ));
    }
    Ok(Exit::faulty_if(printer.has_faults()))
}

/// The reports of the games that are asked for, and the printer that has counted them all.
fn read(args: &Args, tabulator: &dyn Tabulator) -> Result<(Vec<GameReport>, Printer), Failure> {
    let ArchiveInputs { sources, progress, .. } = ArchiveInputs::open(&args.paths, args.reading)?;
    let (mut all, mut printer) = (Vec::new(), Printer::new(false));
    let wanted = args.event.as_deref().map(plain);
    let read_part = |part: Part| {
        let mut output = PartOutput::new(&part);
        let reports = part.games.iter().flat_map(|batch| tabulator.reports(batch));
        let is_wanted =
            |it: &GameReport| wanted.iter().all(|text| plain(it.event()).contains(text));
        let reports = Vec::from_iter(reports.filter_map(|it| output.add(Ok(it))).filter(is_wanted));
        (reports, output)
    };
    let parts = Parts::new(sources, args.reading.encoding, args.reading.moves.language);
    let read_all = map_in_order(parts, read_part, |(reports, output)| {
        all.extend(reports);
        if all.len() > MOST_GAMES {
            let limit = format!("There are over {MOST_GAMES} games. Choose fewer with --event.");
            return Err(Failure::error(limit));
        }
        Ok(progress.suspend(|| printer.print(output))?)
    });
    progress.finish_and_clear();
    // `Group I` is a part of `Group II`.
    let is_exact = |it: &GameReport| wanted.iter().all(|text| plain(it.event()) == *text);
    if all.iter().any(is_exact) {
        all.retain(is_exact);
    }
    read_all.map(|()| (all, printer))
}

fn write(args: &Args, tables: &[Crosstable]) -> Result<(), Failure> {
    let mut out = output::stdout();
    match tables {
        [table] if args.trf => {
            let report = trf(table).map_err(|problem| Failure::error(&problem.detail))?;
            Escaping::for_stdout(&mut out).write_all(report.as_bytes())?;
        }
        [first, second, ..] if args.trf => {
            let [first, second] = [first, second].map(grid::heading);
            return Err(Failure::error(format!(
                "A TRF holds one event, and these games are of {}. The first two are {first:?} and \
                 {second:?}. Choose one with --event or with the filters of \
                 `checkmate pgn`, or join them with --one-event.",
                tables.len()
            )));
        }
        _ if args.json => tables
            .iter()
            .try_for_each(|table| output::write_json(&mut out, &CrosstableDocument::from(table)))?,
        _ if args.csv => csv::write(&mut Escaping::for_stdout(&mut out), tables)?,
        _ if args.html => html::write(&mut Escaping::for_stdout(&mut out), tables)?,
        _ => text::write(&mut out, tables, &Palette::for_stdout())?,
    }
    Ok(out.flush()?)
}

/// The lines for standard error. A table in JSON has its doubts in it.
fn warnings(args: &Args, table: &Crosstable) -> Vec<String> {
    let doubts = table.doubts.iter().filter(|_| !args.json || table.games() == 0);
    let mut messages = Vec::from_iter(doubts.map(|doubt| match doubt.kind {
        DoubtKind::SharedEventName => format!("{doubt} --one-event joins them."),
        _ => doubt.to_string(),
    }));
    if !table.has_given_rounds && (args.trf || !args.json && Grid::is_by_rounds(table)) {
        let cause = "The Round tags do not give each player one game a round";
        messages.push(format!("{cause}, so the rounds are counted in the order of play."));
    }
    let (event, style) = (grid::heading(table), Palette::for_stderr().warning);
    let line = |message: String| {
        format!("{}: {style}warning:{style:#} {}", printable(&event), printable(&message))
    };
    messages.into_iter().map(line).collect()
}
