//! Whether each side can still mate.

use std::sync::Arc;

use checkmate_documents::board::WinnabilityRequest;
use checkmate_documents::problem::Problem;
use checkmate_documents::winnability::WinnabilityDocument;
use checkmate_pool::Work;
use checkmate_ports::inbound::referee::Referee;
use checkmate_ports::inbound::winnability::WinnabilityJudge;
use checkmate_readers::GamePosition;
use poem_openapi::OpenApi;

use crate::access::Analyst;
use crate::codes::{BODY, ILLEGAL_MOVE, INVALID_BOARD, KEY};
use crate::json::Json;
use crate::reading::QuestionBody;
use crate::refusal::Refusal;
use crate::{Queue, Tag};

/// `POST /positions/winnability`.
pub struct WinnabilityApi {
    /// The use case.
    pub judge: Arc<dyn WinnabilityJudge>,
    /// Reads the position first, so that a bad one waits in no queue.
    pub referee: Arc<dyn Referee>,
    /// Where a search waits for its turn.
    pub queue: Queue,
}

#[OpenApi(tag = "Tag::Analysis")]
impl WinnabilityApi {
    /// Ask whether each side can still mate
    ///
    /// Looks for any series of legal moves, however poor, that ends in each side's mate. A position
    /// is dead if neither has one (article 5.2.2), and a side without one cannot win on time or by
    /// resignation (articles 6.9 and 5.1.2).
    #[oai(path = "/positions/winnability", method = "post", operation_id = "judge_winnability")]
    async fn winnability(
        &self,
        caller: Analyst,
        body: QuestionBody<WinnabilityRequest>,
    ) -> Result<Json<WinnabilityDocument>, Refusal<{ KEY | BODY | INVALID_BOARD | ILLEGAL_MOVE }>>
    {
        let (question, _loan) = body.read(GamePosition::End)?;
        let (start, notes) = question.with_known_keys()?.with_position()?.into_start()?;
        let (game, warnings) = self.referee.start(&start).map_err(|it| notes.blame(it.into()))?;
        let judge = Arc::clone(&self.judge);
        let chances = self.queue.run(&caller, Work::Analysis, move |is_cancelled| {
            judge.judge(&*game, is_cancelled).map_err(|busy| Problem::at_capacity(busy.to_string()))
        });
        Ok(Json(WinnabilityDocument::new(chances.await?, warnings, notes)))
    }
}
