//! Many positions in one request.
//!
//! The answer can be hundreds of times as long as the request, so a long one is worked out in parts,
//! each when the client has taken the one before.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use checkmate_documents::position::{PositionDocument, PositionRequest};
use checkmate_documents::problem::Problem;
use checkmate_pool::Work;
use checkmate_ports::inbound::referee::Referee;
use checkmate_readers::text;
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
const MAX_POSITIONS: usize = 10_000;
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
    referee: Arc<dyn Referee>,
    queue: Queue,
    caller: Caller,
) -> Result<Body, Problem> {
    let first = queue.run(&caller, Work::Batch, move |is_cancelled| {
        let batch = Arc::new(Batch::read(&body, referee)?);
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

struct Batch {
    requests: Vec<Result<PositionRequest, Problem>>,
    referee: Arc<dyn Referee>,
    _loan: Loan,
}

impl Batch {
    fn read(body: &[u8], referee: Arc<dyn Referee>) -> Result<Self, Problem> {
        // JSON is first read as a tree, in which the smallest object or array takes this much.
        let cost = |byte: &u8| match byte {
            b'{' => 700,
            b'[' => 150,
            _ => 24,
        };
        let tree_bytes = body.iter().map(cost).sum();
        if tree_bytes > LARGEST {
            return Err(Problem::too_large(format!(
                "The body has too many objects and arrays for {MAX_POSITIONS} positions."
            )));
        }
        let tree = Loan::for_job(tree_bytes)?;
        let requests =
            checkmate_readers::position_requests::read(&text::decode(body)?, MAX_POSITIONS)?;
        drop(tree);
        let lists = requests.iter().flatten().filter_map(|request| request.moves.as_ref());
        let moves: usize = lists.map(Vec::capacity).sum();
        let _loan = Loan::for_job(body.len() + 32 * moves + 500 * requests.len())?;
        Ok(Self { requests, referee, _loan })
    }

    fn part(&self, start: usize, is_cancelled: &dyn Fn() -> bool) -> Result<Part, Problem> {
        let mut results = JsonWriter::new(if start == 0 { r#"{"results":["# } else { "," });
        for (index, request) in self.requests.iter().enumerate().skip(start) {
            if results.len() >= PART_BYTES || is_cancelled() {
                return Ok((results.finish("")?, Some(index)));
            }
            results.item(&match self.replay(request) {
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

    fn replay(
        &self,
        request: &Result<PositionRequest, Problem>,
    ) -> Result<PositionDocument, Problem> {
        let request = request.as_ref().map_err(Problem::clone)?;
        let moves = request.moves.as_deref().unwrap_or_default();
        Ok((&self.referee.replay(request.start(), moves)?).into())
    }
}
