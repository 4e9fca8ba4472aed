//! The checkmate detector.

mod batch;
mod counted;
mod idempotency;

use std::sync::Arc;

use checkmate_documents::board::BoardSchema;
use checkmate_documents::verdict::{VerdictDocument, invalid_board};
use checkmate_pool::Work;
use checkmate_ports::inbound::detector::Detector;
use checkmate_readers::{GamePosition, Reading, read_one};
use poem::{IntoResponse, Request};
use poem_openapi::OpenApi;
use poem_openapi::param::Query;

use self::batch::BatchResults;
use self::counted::Counted;
use self::idempotency::IdempotencyKey;
use crate::access::{Analyst, KeyHolder};
use crate::body::RawBody;
use crate::codes::{BODY, ILLEGAL_MOVE, INVALID_BOARD, KEY};
use crate::flag::{Flag, yes};
use crate::json::Json;
use crate::query::unknown_parameters;
use crate::reading::{FILE_PARAMETERS, FileQuery, reading, refuse_question_in_query};
use crate::refusal::{self, Refusal};
use crate::response::typed;
use crate::{Queue, Tag};

/// The main route, as its operation names it.
pub(crate) const PATH: &str = "/checkmate/detector";
const BATCH_PATH: &str = "/checkmate/detector/batch";

const READING: Reading = reading(GamePosition::End);

/// `POST /checkmate/detector` and its batch form.
pub struct DetectorApi {
    /// The use case.
    pub detector: Arc<dyn Detector>,
    /// Where a batch waits to be read, judged and written.
    pub queue: Queue,
}

#[OpenApi(tag = "Tag::Detector")]
impl DetectorApi {
    /// Judge a board
    ///
    /// Says whether a king is mated, who wins and by which pieces, and counts the board in the
    /// statistics. An invalid board is counted too, and its answer lists every fault. Any `moves` are
    /// played first. The body may also be a FEN, or one question in another format that
    /// `/positions/read` knows. A variant other than Chess960 is refused, and not counted.
    #[oai(path = "/checkmate/detector", method = "post", operation_id = "judge_board")]
    async fn judge(
        &self,
        _caller: KeyHolder,
        /// Also say why each defence fails, or list every way out of the check.
        #[oai(default)]
        explain: Flag,
        /// False to judge without counting, as in a smoke test.
        #[oai(default = "yes")]
        count: Flag,
        /// Any text that is new for each request, such as a UUID. A repeat from the same client,
        /// with the same key and body, gets the same answer and is not counted again.
        #[oai(name = "Idempotency-Key", validator(min_length = 1, max_length = 255))]
        key: IdempotencyKey,
        body: RawBody<BoardSchema>,
        request: &Request,
    ) -> Result<
        Counted<Result<Json<VerdictDocument>, Refusal<{ INVALID_BOARD | ILLEGAL_MOVE }>>>,
        Refusal<{ KEY | BODY }>,
    > {
        refuse_question_in_query(request, &[])?;
        let counting = key.counting(count, PATH, &body.bytes);
        let (setup, notes) = read_one(&body.bytes, &READING)?.into_setup()?;
        let (verdict, receipt) = self.detector.judge(setup, counting).await;
        let response = match verdict {
            Ok(board) => {
                let mut document = VerdictDocument::new(&board, explain.0, notes);
                document.warnings.extend(unknown_parameters(request, &["explain", "count"]));
                Json(document).into_response()
            }
            Err(invalid) => refusal::response(notes.blame(invalid_board(&invalid))),
        };
        Ok(Counted::new(response, receipt))
    }

    /// Judge many boards
    ///
    /// Takes a JSON array, JSON Lines or any other format that `/positions/read` knows, of up to
    /// 10,000 boards and 32 MiB. A bad board gets a problem in its place, and the others are still
    /// judged and counted. Each result repeats its board's `id`.
    #[oai(path = "/checkmate/detector/batch", method = "post", operation_id = "judge_boards")]
    #[expect(clippy::too_many_arguments, reason = "each is a parameter of the route")]
    async fn judge_batch(
        &self,
        caller: Analyst,
        /// Also explain each verdict.
        #[oai(default)]
        explain: Flag,
        /// False to judge without counting, as in a smoke test.
        #[oai(default = "yes")]
        count: Flag,
        /// Any text that is new for each request, such as a UUID. A repeat from the same client,
        /// with the same key and body, gets the same answer and is not counted again.
        #[oai(name = "Idempotency-Key", validator(min_length = 1, max_length = 255))]
        key: IdempotencyKey,
        /// `json`, `fen`, `table`, `pgn`, `popeye` or `olive`, where the content leaves a doubt.
        format: Query<Option<String>>,
        /// The text's encoding, such as `windows-1251`, unless it is UTF-8.
        encoding: Query<Option<String>>,
        /// The language of the piece letters in its moves, such as `de`.
        language: Query<Option<String>>,
        body: RawBody<Vec<BoardSchema>, { batch::MAX_BYTES }>,
        request: &Request,
    ) -> Result<Counted<Json<BatchResults>>, Refusal<{ KEY | BODY }>> {
        refuse_question_in_query(request, &FILE_PARAMETERS)?;
        let query = FileQuery { format: format.0, encoding: encoding.0, language: language.0 };
        let reading = query.reading(GamePosition::End, request, &body.bytes)?;
        let detector = Arc::clone(&self.detector);
        let judged = self.queue.run(&caller, Work::Batch, move |_| {
            let judged = batch::answer(&body.bytes, reading, &*detector, explain.0)?;
            Ok((judged, key.counting(count, BATCH_PATH, &body.bytes)))
        });
        let ((answer, tally), counting) = judged.await?;
        let receipt = self.detector.count(&tally, counting).await;
        Ok(Counted::new(typed(answer, "application/json"), receipt))
    }
}
