//! Many positions in one request.
//!
//! The answer can be hundreds of times as long as the request, so a long one is worked out in parts,
//! each when the client has taken the one before.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use checkmate_documents::notes::Notes;
use checkmate_documents::position::PositionDocument;
use checkmate_documents::problem::Problem;
use checkmate_pool::Work;
use checkmate_ports::inbound::referee::{Referee, Start};
use checkmate_readers::{Questions, Reading};
use futures_util::{StreamExt, stream};
use poem::Body;
use poem_openapi::types::Example;
use poem_openapi::{Object, Union};
use serde::Serialize;

use crate::Queue;
use crate::access::Caller;
use crate::memory::{JsonWriter, LARGEST, Loan};
use crate::refusal::asks_to_wait;

pub(super) const MAX_BYTES: usize = 2 << 20;
pub(super) const MAX_POSITIONS: usize = 10_000;
/// How much is read before memory is borrowed for it.
const LOAN_BYTES: usize = 1 << 20;
const PART_BYTES: usize = 4 << 20;
/// The answer has begun, so a later part that is refused is asked for again.
const RETRIES: usize = 30;
const RETRY_PAUSE: Duration = Duration::from_secs(1);

/// The answers to a batch of positions.
#[derive(Object, Serialize)]
#[oai(example)]
pub(super) struct PositionResults {
    /// One for each position, in order.
    results: Vec<PositionResult>,
}

/// A position, which has `fen`, or a problem, which has `code`.
#[derive(Serialize, Union)]
#[serde(untagged)]
enum PositionResult {
    Position(Box<PositionDocument>),
    Problem(Problem),
}

impl Example for PositionResults {
    fn example() -> Self {
        let position = PositionResult::Position(Box::new(Example::example()));
        let problem = PositionResult::Problem(Problem::invalid_board("Black has no king."));
        Self { results: vec![position, problem] }
    }
}

/// The [`PositionResults`] as JSON.
pub(super) async fn answer(
    body: Bytes,
    reading: Reading,
    referee: Arc<dyn Referee>,
    queue: Queue,
    caller: Caller,
) -> Result<Body, Problem> {
    let first = queue.run(&caller, Work::Batch, move |is_cancelled| {
        let batch = Arc::new(Batch::read(&body, reading, referee)?);
        Ok((batch.part(0, is_cancelled)?, batch))
    });
    let ((first, next), batch) = first.await?;
    if next.is_none() {
        return Ok(first.into());
    }
    let rest = stream::try_unfold(next, move |next| {
        let (batch, queue, caller) = (Arc::clone(&batch), queue.clone(), caller.clone());
        async move {
            let Some(start) = next else { return Ok(None) };
            batch.later_part(start, &queue, &caller).await.map(Some).map_err(io::Error::other)
        }
    });
    Ok(Body::from_bytes_stream(stream::iter([Ok(first)]).chain(rest)))
}

/// Some of the answer, and the position that the next part starts with.
type Part = (Bytes, Option<usize>);

type Request = Result<(Start, Notes), Problem>;

struct Batch {
    requests: Vec<Request>,
    referee: Arc<dyn Referee>,
    _loans: Vec<Loan>,
}

impl Batch {
    fn read(body: &[u8], reading: Reading, referee: Arc<dyn Referee>) -> Result<Self, Problem> {
        let mut questions = Questions::new(body, reading);
        let (mut requests, mut loans, mut all, mut owed) = (Vec::new(), Vec::new(), 0, 0);
        for entry in questions.by_ref() {
            let request = entry.question.and_then(|it| it.with_known_keys()?.into_start());
            (all, owed) = (all + cost(&request), owed + cost(&request));
            if requests.len() == MAX_POSITIONS {
                return Err(too_many());
            } else if all > LARGEST {
                return Err(Problem::too_large("The batch has too many moves or faults to hold."));
            } else if owed >= LOAN_BYTES {
                loans.push(Loan::for_job(std::mem::take(&mut owed))?);
            }
            requests.push(request);
        }
        // Its sender will send the whole again, so half of a batch gets no answers.
        let is_whole = !questions.is_cut_short() && !body.trim_ascii().is_empty();
        if let (false, Some(Err(problem))) = (is_whole, requests.last()) {
            return Err(problem.clone());
        }
        loans.push(Loan::for_job(owed + body.len())?);
        Ok(Self { requests, referee, _loans: loans })
    }

    fn part(&self, start: usize, is_cancelled: &dyn Fn() -> bool) -> Result<Part, Problem> {
        let mut results = JsonWriter::new(if start == 0 { r#"{"results":["# } else { "," });
        for (index, request) in self.requests.iter().enumerate().skip(start) {
            if results.len() >= PART_BYTES || is_cancelled() {
                return Ok((results.finish("")?, Some(index)));
            }
            results.item(&match request
                .as_ref()
                .map_err(Problem::clone)
                .and_then(|(start, notes)| replay(&*self.referee, start, notes))
            {
                Ok(position) => PositionResult::Position(Box::new(position)),
                Err(problem) => PositionResult::Problem(problem),
            })?;
        }
        Ok((results.finish("]}")?, None))
    }

    async fn later_part(
        self: Arc<Self>,
        start: usize,
        queue: &Queue,
        caller: &Caller,
    ) -> Result<Part, Problem> {
        let attempt = || {
            let batch = Arc::clone(&self);
            let part =
                queue.run(caller, Work::Batch, move |is_cancelled| batch.part(start, is_cancelled));
            caller.go_on_analysing(part)
        };
        for _ in 0..RETRIES {
            match attempt().await {
                Err(refusal) if asks_to_wait(refusal.status) => {
                    tokio::time::sleep(RETRY_PAUSE).await
                }
                outcome => return outcome,
            }
        }
        attempt().await
    }
}

/// About how much memory a request takes, beside its share of the body's text.
fn cost(request: &Request) -> usize {
    500 + match request {
        Ok((start, notes)) => 32 * start.moves.capacity() + 300 * notes.warnings.len(),
        Err(problem) => 300 * problem.errors.len(),
    }
}

pub(super) fn too_many() -> Problem {
    Problem::too_large(format!("A batch may have at most {MAX_POSITIONS} positions."))
}

pub(super) fn replay(
    referee: &dyn Referee,
    start: &Start,
    notes: &Notes,
) -> Result<PositionDocument, Problem> {
    let report = referee.replay(start).map_err(|error| notes.blame(error.into()))?;
    Ok(PositionDocument::new(&report, notes.clone()))
}
