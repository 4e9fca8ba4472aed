//! Many boards in one request.

use bytes::Bytes;
use checkmate_documents::problem::Problem;
use checkmate_documents::verdict::{VerdictDocument, judge_in_place};
use checkmate_domain::tally::Tally;
use checkmate_ports::inbound::detector::Detector;
use checkmate_readers::{Question, Questions, Reading};
use poem_openapi::types::Example;
use poem_openapi::{Object, Union};
use serde::Serialize;

use crate::memory::JsonWriter;

pub(super) const MAX_BYTES: usize = 32 << 20;
const MAX_BOARDS: usize = 10_000;
/// Enough to fill the detector's vectors. A board can have thousands of faults, so few are held.
const BOARDS_AT_ONCE: usize = 32;

/// The answers to a batch.
#[derive(Object, Serialize)]
#[oai(example)]
pub(super) struct BatchResults {
    /// One for each board, in order.
    results: Vec<BatchResult>,
}

/// A verdict, which has `checkmate`, or a problem, which has `code`.
#[derive(Serialize, Union)]
#[serde(untagged)]
enum BatchResult {
    Verdict(VerdictDocument),
    Problem(Problem),
}

impl Example for BatchResults {
    fn example() -> Self {
        let problem = Problem::invalid_board("Black has no king.").with_index(1);
        Self {
            results: vec![BatchResult::Verdict(Example::example()), BatchResult::Problem(problem)],
        }
    }
}

/// The [`BatchResults`] as JSON, and what is to be counted.
pub(super) fn answer(
    body: &[u8],
    reading: Reading,
    detector: &dyn Detector,
    explain: bool,
) -> Result<(Bytes, Tally), Problem> {
    let mut reader = Questions::new(body, reading);
    let (mut results, mut tally) = (JsonWriter::new(r#"{"results":["#), Tally::default());
    let mut seen = Seen::default();
    loop {
        let first = seen.count;
        let entries = reader.by_ref().take(BOARDS_AT_ONCE);
        let boards = entries.map(|entry| entry.question.and_then(Question::into_setup));
        let (judged, counts) =
            judge_in_place(&mut boards.inspect(|board| seen.add(board)), detector);
        if seen.count > MAX_BOARDS {
            return Err(Problem::too_large(format!(
                "A batch may have at most {MAX_BOARDS} boards."
            )));
        } else if seen.count == first {
            break;
        }
        tally += counts;
        for (index, board) in (first..).zip(judged) {
            results.item(&match board {
                Ok((board, notes)) => {
                    BatchResult::Verdict(VerdictDocument::new(&board, explain, notes))
                }
                Err(problem) => BatchResult::Problem(problem.with_index(index)),
            })?;
        }
    }
    seen.whole_fault(body, reader.is_cut_short()).map_or(Ok(()), Err)?;
    Ok((results.finish("]}")?, tally))
}

/// What has been read of a batch.
#[derive(Default)]
struct Seen {
    count: usize,
    /// Why the first entry is no board, for as long as none is.
    first_fault: Option<Problem>,
    /// Why the latest is none.
    last_fault: Option<Problem>,
}

impl Seen {
    fn add<T>(&mut self, board: &Result<T, Problem>) {
        self.last_fault = board.as_ref().err().cloned();
        if self.count == 0 || board.is_ok() {
            self.first_fault.clone_from(&self.last_fault);
        }
        self.count += 1;
    }

    /// What is wrong with the body as a whole, and not with one of its boards.
    fn whole_fault(self, body: &[u8], is_cut_short: bool) -> Option<Problem> {
        match body.trim_ascii_start() {
            // Half of a batch is not counted, since its sender will send the whole again.
            _ if is_cut_short && self.last_fault.is_some() => self.last_fault,
            // A PGN tag opens no array.
            [b'[', next, ..] if !next.is_ascii_uppercase() => None,
            [b'{', ..] if self.count > 1 => None,
            _ => self.first_fault,
        }
    }
}
