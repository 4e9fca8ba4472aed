//! `checkmate explore`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use checkmate_analysis::explorer::Results;
use checkmate_documents::archive::ExplorerDocument;
use checkmate_documents::position::listed_moves;
use checkmate_documents::problem::Problem;
use checkmate_domain::MoveNumber;
use checkmate_ports::inbound::explorer::{
    Exploration, ExploredPosition, ExplorerReport, MOST_MOVES, MoveExplorer,
};
use checkmate_ports::inbound::referee::Start;
use checkmate_ports::inbound::selection::{GameSelector, SelectionSummary, Sifted};
use checkmate_sources::Part;

use crate::output::{self, Exit, Failure, Outcome, Palette};
use crate::parallel::{HandOver, PIECE_BYTES, map_in_pieces};
use crate::position::StartArgs;
use crate::printer::{PartOutput, Printer, counted};
use crate::reading::ReadingArgs;
use crate::selection::{ArchiveInputs, FilterArgs, Sifter};

const EXAMPLES: &str = "Examples:
  checkmate explore games.pgn
  checkmate explore --black 'Anand, V' --after '1. e4' --depth 3 collection/
  checkmate explore --json --fen 'rnbqkb1r/pppp1ppp/5n2/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w' games.pgn";

/// Count the moves that PGN games played from a position, with their results
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PGN files, compressed or not, or folders of them; - is standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The position after these moves, such as '1. e4 c5'
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,

    #[command(flatten)]
    start: StartArgs,

    /// How many plies to follow, 1 to 40
    #[arg(long, value_name = "N", default_value_t = 1)]
    depth: usize,

    /// Print one JSON document, in the shape of Lichess's explorer
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    reading: ReadingArgs,

    #[command(flatten)]
    filters: FilterArgs,
}

/// A part, or a piece of one, whose games have been counted.
type Counted = Result<(PartOutput, SelectionSummary), Failure>;

/// Runs the command.
pub fn run(args: &Args, selector: &dyn GameSelector, explorer: &dyn MoveExplorer) -> Outcome {
    let start = Start {
        variant: args.start.variant.clone(),
        fen: args.start.fen.clone(),
        moves: listed_moves(args.after.as_deref().unwrap_or_default()),
        language: args.reading.moves.language,
    };
    let tree = explorer.begin(&start, args.depth, MOST_MOVES).map_err(|error| {
        let cause = Problem::from(error);
        Failure::usage(format!("{cause}\n\n{EXAMPLES}"))
    })?;
    let sifter = Sifter::new(selector.begin(args.filters.filter(&[])?, false));
    let (inputs, started) = (ArchiveInputs::open(&args.paths, args.reading)?, Instant::now());
    // Standard output has the one document, so faults are never JSON.
    let (mut printer, mut selection) = (Printer::new(false), SelectionSummary::default());
    let progress = inputs.progress.clone();
    let counted_all = map_in_pieces(
        sifter.parts(inputs),
        |part, hand_over| count(&part, &sifter, &*tree, hand_over),
        |part| -> Result<(), Failure> {
            let (report, summary) = part?;
            selection += summary;
            Ok(progress.suspend(|| printer.print(report))?)
        },
    );
    progress.finish_and_clear();
    counted_all?;

    let report = tree.report();
    let reached = report.tree.results.games() as usize;
    let mut counts = format!(
        "{} the position",
        match reached {
            1 => "1 reaches".to_owned(),
            _ => format!("{reached} reach"),
        }
    );
    counts.extend((printer.bad_games > 0).then(|| format!("; {} invalid", printer.bad_games)));
    counts += &sifter.counts(&selection);
    let others = report.other_variants;
    counts.extend(
        (others > 0).then(|| format!("; {others} of other variants passed over (see --variant)")),
    );

    let mut out = output::stdout();
    match args.json {
        _ if printer.games == 0 => {}
        true => output::write_json(&mut out, &ExplorerDocument::from(report))?,
        false => write_text(&mut out, &report, &Palette::for_stdout())?,
    }
    out.flush()?;
    printer.write_summary(&mut io::stderr(), started.elapsed(), &counts)?;
    sifter.write_summary(&mut io::stderr(), &selection, printer.games)?;
    if reached == 0 && start.fen.is_some_and(|fen| fen.split_whitespace().count() > 2) {
        writeln!(
            io::stderr(),
            "The FEN's castling rights count. Leave them out to have the usual ones."
        )?;
    }
    Ok(Exit::faulty_if(printer.has_faults()))
}

fn count(
    part: &Part,
    sifter: &Sifter,
    tree: &dyn Exploration,
    hand_over: HandOver<'_, Counted>,
) -> Counted {
    let (mut report, mut summary) = (PartOutput::new(part), SelectionSummary::default());
    for sifted in sifter.sift(part) {
        if let Some(game) = report.add(sifted) {
            sifter.account(&game, &mut report, &mut summary)?;
            if let Sifted::Chosen(record, _) = game {
                tree.add(&record).map_err(Failure::error)?;
            }
        }
        if report.bytes() >= PIECE_BYTES {
            hand_over(Ok((report.take_piece(), SelectionSummary::default())))?;
        }
    }
    Ok((report, summary))
}

fn write_text(out: &mut impl Write, report: &ExplorerReport, palette: &Palette) -> io::Result<()> {
    let (ExplorerReport { fen, tree, next_move, .. }, strong) = (report, palette.strong);
    writeln!(out, "{fen}")?;
    tree.opening.iter().try_for_each(|opening| writeln!(out, "{opening}"))?;
    if tree.results.games() == 0 {
        return writeln!(out, "No game reaches this position.");
    }
    let width = width_of(tree, *next_move, 0).max("All games".len());
    writeln!(out, "\n{strong}{:width$}    Games  White  Draws  Black{strong:#}", "Move")?;
    write_moves(out, tree, *next_move, 0, width)?;
    write!(out, "{:width$}", "All games")?;
    write_results(out, tree.results)?;
    match tree.results.unfinished as usize {
        0 => writeln!(out),
        count => writeln!(out, "  {} without a result", counted(count, "game")),
    }
}

fn write_moves(
    out: &mut impl Write,
    position: &ExploredPosition,
    number: MoveNumber,
    depth: usize,
    width: usize,
) -> io::Result<()> {
    for (played, after) in position.moves.iter().flatten() {
        write!(out, "{:width$}", label(&played.san, number, depth))?;
        write_results(out, after.results)?;
        after.opening.iter().try_for_each(|opening| write!(out, "  {opening}"))?;
        writeln!(out)?;
        write_moves(out, after, number.after(1), depth + 1, width)?;
    }
    Ok(())
}

fn label(san: &str, number: MoveNumber, depth: usize) -> String {
    format!("{}{number} {san}", "  ".repeat(depth))
}

fn width_of(position: &ExploredPosition, number: MoveNumber, depth: usize) -> usize {
    let moves = position.moves.iter().flatten();
    let widths = moves.map(|(played, after)| {
        label(&played.san, number, depth).len().max(width_of(after, number.after(1), depth + 1))
    });
    widths.max().unwrap_or(0)
}

/// The shares are those of the games that have a result.
fn write_results(out: &mut impl Write, results: Results) -> io::Result<()> {
    let finished = results.games() - u64::from(results.unfinished);
    write!(out, " {:>8}", results.games())?;
    [results.white, results.draws, results.black].into_iter().try_for_each(|count| match finished {
        0 => write!(out, " {:>6}", "-"),
        _ => write!(out, " {:>5.0}%", 100.0 * f64::from(count) / finished as f64),
    })
}
