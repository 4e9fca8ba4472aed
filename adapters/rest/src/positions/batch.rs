//! Many positions in one request.

use bytes::Bytes;
use checkmate_documents::position::{PositionDocument, PositionRequest};
use checkmate_documents::problem::Problem;
use checkmate_ports::inbound::referee::Referee;
use checkmate_readers::text;
use poem_openapi::types::Example;
use poem_openapi::{Object, Union};
use serde::Serialize;

use crate::memory::Buffer;

pub(super) const MAX_BYTES: usize = 2 << 20;
const MAX_POSITIONS: usize = 10_000;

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
pub(super) fn answer(
    body: &[u8],
    referee: &dyn Referee,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Bytes, Problem> {
    let requests = checkmate_readers::position_requests::read(&text::decode(body)?, MAX_POSITIONS)?;
    let replay = |request: PositionRequest| {
        let moves = request.moves.as_deref().unwrap_or_default();
        Ok(referee.replay(request.start(), moves)?)
    };
    let results = requests.into_iter().take_while(|_| !is_cancelled()).map(|request| match request
        .and_then(replay)
    {
        Ok(report) => PositionResult::Position(Box::new((&report).into())),
        Err(problem) => PositionResult::Problem(problem),
    });
    Buffer::results(results)
}
