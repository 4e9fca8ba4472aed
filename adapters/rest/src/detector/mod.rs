//! The checkmate detector.

mod batch;
mod counted;
mod explain;

use std::sync::Arc;

use checkmate_documents::board::{self, BoardSchema};
use checkmate_documents::problem::Problem;
use checkmate_documents::verdict::{VerdictDocument, invalid_board};
use checkmate_ports::inbound::WorkError;
use checkmate_ports::inbound::detector::{BulkJudge, CountingDetector};
use poem::{IntoResponse, Request};
use poem_openapi::OpenApi;
use tokio::sync::oneshot;

use self::batch::BatchResults;
use self::counted::Counted;
use self::explain::Explain;
use crate::Tag;
use crate::body::RawBody;
use crate::json::Json;
use crate::query::unknown_parameters;
use crate::refusal::{self, Refusal};
use crate::response::typed;

/// The main route, as its operation names it.
pub(crate) const PATH: &str = "/checkmate/detector";

/// `POST /checkmate/detector` and its batch form.
pub struct DetectorApi {
    detector: Arc<dyn CountingDetector>,
}

impl DetectorApi {
    /// Builds the routes.
    pub fn over(detector: Arc<dyn CountingDetector>) -> Self {
        Self { detector }
    }
}

#[OpenApi(tag = "Tag::Detector")]
impl DetectorApi {
    /// Judge a board
    ///
    /// Says whether a king is mated, who wins and by which pieces, and counts the board in the
    /// statistics. An invalid board is counted too, and its answer lists every fault.
    #[oai(path = "/checkmate/detector", method = "post", operation_id = "judge_board")]
    async fn judge(
        &self,
        /// Also say why each defence fails, or list every way out of the check.
        #[oai(default)]
        explain: Explain,
        body: RawBody<BoardSchema>,
        request: &Request,
    ) -> Result<Counted<Result<Json<VerdictDocument>, Refusal<422>>>, Refusal<400, 413>> {
        let (judged, receipt) = self.detector.judge(board::read(&body.bytes)?).await;
        let response = match judged {
            Ok(board) => {
                let mut verdict = VerdictDocument::new(&board, explain.0);
                verdict.warnings.extend(unknown_parameters(request, &["explain"]));
                Json(verdict).into_response()
            }
            Err(invalid) => refusal::response(invalid_board(&invalid)),
        };
        Ok(Counted::new(response, receipt))
    }

    /// Judge many boards
    ///
    /// Takes a JSON array or JSON Lines, of up to 10,000 boards and 32 MiB. A bad board gets a
    /// problem in its place, and the others are still judged and counted.
    #[oai(path = "/checkmate/detector/batch", method = "post", operation_id = "judge_boards")]
    async fn judge_batch(
        &self,
        /// Also explain each verdict.
        #[oai(default)]
        explain: Explain,
        body: RawBody<Vec<BoardSchema>, { batch::MAX_BYTES }>,
    ) -> Result<Counted<Json<BatchResults>>, Refusal<400, 413, 503>> {
        let (reply, answer) = oneshot::channel();
        let batch = move |judge: &mut BulkJudge<'_>| {
            let answer = batch::answer(&body.bytes, judge, explain.0);
            let counts = answer.is_ok();
            reply.send(answer).is_ok() && counts
        };
        let receipt =
            self.detector.judge_bulk(Box::new(batch)).await.map_err(|error| match error {
                WorkError::AtCapacity => Problem::at_capacity("Too many batches are waiting."),
                WorkError::Panicked => refusal::bug(),
            })?;
        let answer = answer.await.map_err(|_| refusal::bug())??;
        Ok(Counted::new(typed(answer, "application/json"), receipt))
    }
}
