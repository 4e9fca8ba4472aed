//! Many boards in one request.

use bytes::Bytes;
use checkmate_documents::problem::Problem;
use checkmate_documents::verdict::{VerdictDocument, judge_in_place};
use checkmate_domain::Setup;
use checkmate_domain::tally::Tally;
use checkmate_ports::inbound::detector::Detector;
use checkmate_readers::board::Boards;
use poem_openapi::types::Example;
use poem_openapi::{Object, Union};
use serde::Serialize;

use crate::memory::Buffer;

pub(super) const MAX_BYTES: usize = 32 << 20;
const MAX_BOARDS: usize = 10_000;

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
    detector: &dyn Detector,
    explain: bool,
) -> Result<(Bytes, Tally), Problem> {
    let (judged, tally) = judge_in_place(&mut read(body)?.into_iter(), detector);
    let results = judged.enumerate().map(|(index, board)| match board {
        Ok(board) => BatchResult::Verdict(VerdictDocument::new(&board, explain)),
        Err(problem) => BatchResult::Problem(problem.with_index(index)),
    });
    Ok((Buffer::results(results)?, tally))
}

/// Each board or its own problem, unless the body as a whole is at fault.
fn read(body: &[u8]) -> Result<Vec<Result<Setup, Problem>>, Problem> {
    let mut reader = Boards::new(body);
    let boards: Vec<_> = reader.by_ref().map(|entry| entry.board).take(MAX_BOARDS + 1).collect();
    if boards.len() > MAX_BOARDS {
        return Err(Problem::too_large(format!("A batch may have at most {MAX_BOARDS} boards.")));
    }
    let whole_fault = match (body.trim_ascii_start(), &boards[..]) {
        // Half of a batch is not counted, since its sender will send the whole again.
        (_, [.., Err(problem)]) if reader.is_cut_short() => Some(problem),
        // A PGN tag opens no array.
        ([b'[', next, ..], _) if !next.is_ascii_uppercase() => None,
        ([b'{', ..], [_, _, ..]) => None,
        (_, [Err(problem), rest @ ..]) => rest.iter().all(Result::is_err).then_some(problem),
        _ => None,
    };
    whole_fault.cloned().map_or(Ok(boards), Err)
}
