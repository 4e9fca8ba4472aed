//! Whether a game could reach a position.

use std::sync::Arc;

use checkmate_documents::reachability::{ReachabilityDocument, ReachabilityRequest};
use checkmate_pool::Work;
use checkmate_ports::inbound::reachability::ReachabilityJudge;
use checkmate_readers::GamePosition;
use poem_openapi::OpenApi;

use crate::access::Analyst;
use crate::codes::{BODY, ILLEGAL_MOVE, INVALID_BOARD, KEY};
use crate::json::Written;
use crate::reading::QuestionBody;
use crate::refusal::Refusal;
use crate::{Queue, Tag};

/// `POST /positions/reachability`.
pub struct ReachabilityApi {
    /// The use case.
    pub judge: Arc<dyn ReachabilityJudge>,
    /// Where a search waits for its turn, with which its time starts.
    pub queue: Queue,
}

#[OpenApi(tag = "Tag::Analysis")]
impl ReachabilityApi {
    /// Ask whether a game could reach a position
    ///
    /// Gives a game of standard chess from the usual start that ends in the position, or a reason why
    /// there is none. When time runs out it says `undecided`, and never guesses. With no side to move,
    /// either will do. The move counters play no part.
    #[oai(path = "/positions/reachability", method = "post", operation_id = "judge_reachability")]
    async fn reachability(
        &self,
        caller: Analyst,
        body: QuestionBody<ReachabilityRequest>,
    ) -> Result<Written<ReachabilityDocument>, Refusal<{ KEY | BODY | INVALID_BOARD | ILLEGAL_MOVE }>>
    {
        let (question, _loan) = body.read(GamePosition::End)?;
        let (question, notes) = question.into_reachability()?;
        self.judge.check(&question).map_err(|error| notes.blame(error.into()))?;
        let judge = Arc::clone(&self.judge);
        let answer = self.queue.run(&caller, Work::Analysis, move |is_cancelled| {
            let answer = judge.judge(&question, is_cancelled, &|_| ())?;
            Written::of(&ReachabilityDocument::new(&question.target, answer, notes))
        });
        Ok(answer.await?)
    }
}
