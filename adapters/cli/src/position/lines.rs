//! `checkmate position -`: a position on each line of standard input, answered on every core.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::iter;

use checkmate_documents::position::{PositionDocument, PositionRequest};
use checkmate_documents::problem::Problem;
use checkmate_ports::inbound::referee::PositionReport;
use checkmate_readers::board::MAX_BOARD_BYTES;
use checkmate_readers::text;

use super::{describe, write_warnings};
use crate::boards::Cited;
use crate::output::{self, Exit, Outcome, Palette};
use crate::parallel::map_in_order;

const BATCH_LINES: usize = 256;

/// A line's number, and its text unless that is too long.
type Line = (usize, Option<String>);

/// Prints what `replay` makes of each line.
pub(super) fn run(
    json: bool,
    replay: impl Fn(&PositionRequest) -> Result<PositionReport, Problem> + Sync,
) -> Outcome {
    let (mut input, mut lines_read) =
        (BufReader::with_capacity(64 << 10, text::reader(io::stdin())), 0);
    let batches = iter::from_fn(move || read_batch(&mut input, &mut lines_read).transpose());
    let palette = Palette::for_stdout();
    let answer = |(number, text): Line| -> Option<io::Result<_>> {
        let most = MAX_BOARD_BYTES >> 10;
        let too_long = || Err(Problem::too_large(format!("A line may take at most {most} KiB.")));
        let request = text.map_or_else(
            || Some(too_long()),
            |it| checkmate_readers::position_requests::read_line(&it),
        )?;
        let (source, mut out) = (format!("stdin:{number}"), Vec::new());
        let written = match request.and_then(|request| replay(&request)) {
            Ok(report) if json => {
                output::write_json(&mut out, &Cited::new(&source, &PositionDocument::from(&report)))
            }
            Ok(report) => write_line(&mut out, &source, &report, &palette),
            Err(problem) => return Some(Ok(Err(problem.with_line(number).with_source(source)))),
        };
        Some(written.map(|()| Ok(out)))
    };
    let (mut answered, mut refused) = (0, 0);
    map_in_order(
        batches,
        |batch| batch?.into_iter().filter_map(answer).collect(),
        |answers: io::Result<Vec<_>>| {
            let mut out = output::stdout();
            for answer in answers? {
                *if answer.is_ok() { &mut answered } else { &mut refused } += 1;
                match answer {
                    Ok(text) => out.write_all(&text)?,
                    Err(problem) => output::report_problem(&mut out, &problem, json)?,
                }
            }
            out.flush()
        },
    )?;
    if answered + refused == 0 {
        let empty = Problem::malformed_request("There is no position here: the text is empty.");
        return super::report_problem(&empty.with_source("stdin"), json);
    }
    Ok(Exit::faulty_if(refused > 0))
}

/// Fewer lines rather than wait for a pipe, so that a program can ask and be answered in turn.
fn read_batch(
    input: &mut BufReader<impl Read>,
    lines_read: &mut usize,
) -> io::Result<Option<Vec<Line>>> {
    let mut batch = Vec::new();
    while batch.is_empty() || (batch.len() < BATCH_LINES && input.buffer().contains(&b'\n')) {
        let mut bytes = Vec::new();
        let length = input.take(MAX_BOARD_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
        if length == 0 {
            return Ok(None);
        }
        let fits = length <= MAX_BOARD_BYTES || bytes.ends_with(b"\n");
        if !fits {
            input.skip_until(b'\n')?;
        }
        *lines_read += 1;
        batch.push((*lines_read, fits.then(|| String::from_utf8_lossy(&bytes).into_owned())));
    }
    Ok(Some(batch))
}

fn write_line(
    out: &mut impl Write,
    source: &str,
    report: &PositionReport,
    palette: &Palette,
) -> io::Result<()> {
    let (summary, Palette { strong, dim, .. }) = (&report.summary, palette);
    let status = describe(summary.status, summary.turn);
    write!(out, "{dim}{source}:{dim:#} {strong}{status}{strong:#}")?;
    for (index, m) in summary.legal_moves.iter().enumerate() {
        write!(out, "{} {}", if index == 0 { ":" } else { "" }, m.san)?;
    }
    writeln!(out)?;
    write_warnings(out, &summary.warnings, palette)
}
