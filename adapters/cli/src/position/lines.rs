//! `checkmate position -`: the positions on standard input, answered on every core.

use std::io::{self, Write};
use std::iter;
use std::path::PathBuf;

use checkmate_documents::notes::Notes;
use checkmate_documents::position::PositionDocument;
use checkmate_documents::problem::Problem;
use checkmate_ports::inbound::referee::PositionReport;
use checkmate_readers::{Entry, GamePosition, Question};

use super::{Args, describe, write_all_warnings};
use crate::boards::{BoardInputs, Origin};
use crate::output::{self, Exit, Outcome, Palette};
use crate::parallel::map_in_order;
use crate::terminal::printable;

const BATCH_POSITIONS: usize = 256;

/// Prints what `replay` makes of each question.
pub(super) fn run(
    args: &Args,
    replay: impl Fn(Question) -> Result<(PositionReport, Notes), Problem> + Sync,
) -> Outcome {
    let stdin = [PathBuf::from("-")];
    let reading =
        args.reading.reading(GamePosition::Played).with_variant(args.start.variant.as_deref());
    let mut inputs = BoardInputs::new(&stdin, None, reading)?;
    inputs.progress().finish_and_clear();
    let palette = Palette::for_stdout();
    let answer = |(origin, entry): (Origin, Entry)| {
        let mut out = Vec::new();
        match entry.question.and_then(&replay) {
            Ok((report, notes)) if args.json => {
                output::write_json(&mut out, &origin.cite(&PositionDocument::new(&report, notes)))?
            }
            Ok((report, notes)) => write_line(&mut out, &origin, &report, &notes, &palette)?,
            Err(problem) => return Ok(Err(origin.blame(problem))),
        }
        Ok(Ok(out))
    };
    let mut is_faulty = false;
    map_in_order(
        iter::from_fn(|| inputs.next_batch(BATCH_POSITIONS)),
        |batch| batch.into_iter().map(answer).collect(),
        |answers: io::Result<Vec<_>>| {
            let mut out = output::stdout();
            for answer in answers? {
                is_faulty |= answer.is_err();
                match answer {
                    Ok(text) => out.write_all(&text)?,
                    Err(problem) => output::report_problem(&mut out, &problem, args.json)?,
                }
            }
            out.flush()
        },
    )?;
    Ok(Exit::faulty_if(is_faulty))
}

fn write_line(
    out: &mut impl Write,
    source: &Origin,
    report: &PositionReport,
    notes: &Notes,
    palette: &Palette,
) -> io::Result<()> {
    let (summary, Palette { strong, dim, .. }) = (&report.summary, palette);
    let status = describe(summary.status, summary.turn);
    write!(out, "{dim}{}:{dim:#} {strong}{status}{strong:#}", printable(&source.to_string()))?;
    for (index, m) in summary.legal_moves.iter().enumerate() {
        write!(out, "{} {}", if index == 0 { ":" } else { "" }, m.san)?;
    }
    writeln!(out)?;
    write_all_warnings(out, notes, &summary.warnings, palette)
}
