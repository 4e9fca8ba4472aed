//! The checkmate detector.

mod batch;
mod counted;

use std::sync::Arc;

use checkmate_documents::board::{self, BoardSchema};
use checkmate_documents::problem::Problem;
use checkmate_documents::verdict::{VerdictDocument, invalid_board};
use checkmate_domain::Setup;
use checkmate_domain::tally::Tally;
use checkmate_ports::inbound::detector::Detector;
use checkmate_ports::inbound::statistics::Statistics;
use checkmate_ports::inbound::workers::{PoolError, Workers};
use poem::{IntoResponse, Request};
use poem_openapi::OpenApi;
use poem_openapi::param::Query;
use tokio::sync::oneshot;

use self::batch::BatchResults;
use self::counted::Counted;
use crate::Tag;
use crate::body::RawBody;
use crate::flag::Flag;
use crate::json::Json;
use crate::query::unknown_parameters;
use crate::refusal::{self, Refusal};

/// `POST /checkmate/detector` and its batch form.
pub struct DetectorApi {
    detector: Arc<dyn Detector>,
    statistics: Arc<dyn Statistics>,
    workers: Arc<dyn Workers>,
}

impl DetectorApi {
    /// Builds the routes. Batches are read and judged by `workers`.
    pub fn new(
        detector: Arc<dyn Detector>,
        statistics: Arc<dyn Statistics>,
        workers: Arc<dyn Workers>,
    ) -> Self {
        Self { detector, statistics, workers }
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
        explain: Query<Flag>,
        body: RawBody<BoardSchema>,
        request: &Request,
    ) -> Result<Counted<Result<Json<VerdictDocument>, Refusal<422>>>, Refusal<400, 413>> {
        let mut tally = Tally::default();
        let response = match verdict(
            &*self.detector,
            board::read(&body.bytes)?,
            explain.is_on(),
            &mut tally,
        ) {
            Ok(mut verdict) => {
                verdict.warnings.extend(unknown_parameters(request, &["explain"]));
                Json(verdict).into_response()
            }
            Err(invalid) => refusal::response(invalid),
        };
        Ok(Counted::new(response, self.statistics.record(&tally).await))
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
        explain: Query<Flag>,
        body: RawBody<Vec<BoardSchema>, { batch::MAX_BYTES }>,
    ) -> Result<Counted<Json<BatchResults>>, Refusal<400, 413, 503>> {
        let (detector, explain) = (Arc::clone(&self.detector), explain.is_on());
        let (reply, judged) = oneshot::channel();
        let job = move || _ = reply.send(batch::judge(&*detector, &body.bytes, explain));
        self.workers.work(Box::new(job)).await.map_err(|error| match error {
            PoolError::AtCapacity => Problem::at_capacity("Too much work is waiting."),
            PoolError::Panicked => refusal::bug(),
        })?;
        let (response, tally) = judged.await.map_err(|_| refusal::bug())??;
        Ok(Counted::new(response, self.statistics.record(&tally).await))
    }
}

fn verdict(
    detector: &dyn Detector,
    setup: Setup,
    explain: bool,
    tally: &mut Tally,
) -> Result<VerdictDocument, Problem> {
    match detector.judge(setup, tally) {
        Ok(board) => Ok(VerdictDocument::new(&board, explain)),
        Err(invalid) => Err(invalid_board(&invalid)),
    }
}
