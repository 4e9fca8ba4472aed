//! `checkmate reachability`.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use checkmate_analysis::reachability::Progress;
use checkmate_documents::reachability::{ReachabilityDocument, ReachabilityResult};
use checkmate_ports::inbound::reachability::ReachabilityJudge;
use checkmate_readers::{Entry, GamePosition, search_time};

use crate::boards::Origin;
use crate::each_board::{self, Inputs};
use crate::output::{self, Exit, Outcome, Palette};
use crate::printer::counted;
use crate::terminal::{Escaping, printable};

const EXAMPLES: &str = "Examples:
  checkmate reachability --fen '4k3/8/3N1N2/8/8/8/8/4K3'
  checkmate reachability --pgn examples/scholars-mate.json > proof.pgn
  checkmate reachability --json --seconds 1 examples/puzzles.epd";

/// Prove that a game could reach a position, or that none could
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The boards.
    #[command(flatten)]
    pub inputs: Inputs,

    /// How long to search each position [default: 10]
    #[arg(long, value_name = "S", value_parser = search_time)]
    pub seconds: Option<Duration>,

    /// Print each game that is found as PGN, and the other answers on standard error
    #[arg(long, conflicts_with = "json")]
    pub pgn: bool,
}

/// Runs the command.
pub fn run(args: &Args, judge: &dyn ReachabilityJudge) -> Outcome {
    let (palette, started, mut counts) = (Palette::for_stdout(), Instant::now(), [0; 3]);
    let refused = args.inputs.for_each(
        args.inputs.reading(GamePosition::End),
        Entry::into_twins,
        |mut question, bar| {
            if let Some(twin) = question.task.as_ref().and_then(|task| task.twin.as_ref()) {
                question.notes.id = Some(
                    format!("{} {twin})", question.notes.id.unwrap_or_default()).trim().to_owned(),
                );
            }
            let (mut question, notes) = question.into_reachability()?;
            question.time = args.seconds.or(question.time);
            let answer =
                judge.judge(&question, &|| false, &|so_far| bar.set_message(progress(so_far)));
            bar.set_message("");
            Ok(ReachabilityDocument::new(
                &question.target,
                answer.map_err(|it| notes.blame(it.into()))?,
                notes,
            ))
        },
        |out, origin, answer| {
            counts[answer.result as usize] += 1;
            match &answer.pgn {
                _ if args.inputs.json => output::write_json(out, &origin.cite(&answer)),
                Some(pgn) if args.pgn => Escaping::for_stdout(out).write_all(pgn.as_bytes()),
                None if args.pgn => {
                    write_text(&mut io::stderr(), origin, &answer, &Palette::for_stderr())
                }
                _ => write_text(out, origin, &answer, &palette),
            }
        },
    )?;
    let ([reachable, unreachable, undecided], all) =
        (counts, counts.iter().sum::<usize>() + refused);
    if all > 1 {
        let (positions, seconds) = (counted(all, "position"), started.elapsed().as_secs_f64());
        let refusals = if refused > 0 { format!(", {refused} refused") } else { String::new() };
        writeln!(
            io::stderr(),
            "{positions} in {seconds:.2} s: {reachable} reachable, {unreachable} unreachable, {undecided} undecided{refusals}"
        )?;
    }
    Ok(Exit::faulty_if(refused > 0))
}

fn progress(Progress { attempts, fewest_away }: Progress) -> String {
    let nearest = fewest_away.map(|men| format!(", {men} men from the start at best"));
    format!("attempt {}{}", attempts + 1, nearest.unwrap_or_default())
}

fn write_text(
    out: &mut impl Write,
    origin: &Origin,
    answer: &ReachabilityDocument,
    palette: &Palette,
) -> io::Result<()> {
    let (style, word, detail) = match answer.result {
        ReachabilityResult::Reachable => (palette.good, "reachable", ""),
        ReachabilityResult::Unreachable => (palette.bad, "unreachable", ""),
        ReachabilityResult::Undecided => {
            (palette.warning, "undecided", "; time ran out, so raise --seconds")
        }
    };
    let id = answer.id.as_ref().map(|id| format!(" ({})", printable(id))).unwrap_or_default();
    writeln!(out, "{}{id}: {style}{word}{style:#}{detail}", printable(&origin.to_string()))?;
    match (&answer.line, &answer.reason) {
        (Some(line), _) if line.is_empty() => writeln!(out, "  It is the starting position.")?,
        (Some(line), _) => writeln!(out, "  {}", each_board::numbered_from(2, line))?,
        (_, Some(reason)) if reason.squares.is_empty() => writeln!(out, "  {}", reason.message)?,
        (_, Some(reason)) => {
            writeln!(out, "  {}\n  squares: {}", reason.message, reason.squares.join(" "))?
        }
        _ => {}
    }
    each_board::write_warnings(out, &answer.warnings, palette)
}
