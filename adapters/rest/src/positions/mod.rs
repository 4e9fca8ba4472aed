//! Positions and their legal moves.

mod batch;
mod read;

use std::sync::Arc;

use checkmate_documents::board::PositionRequest;
use checkmate_documents::claim::{DrawClaim, RulingDocument};
use checkmate_documents::position::PositionDocument;
use checkmate_documents::problem::Problem;
use checkmate_pool::Work;
use checkmate_ports::inbound::claim::ClaimJudge;
use checkmate_ports::inbound::referee::Referee;
use checkmate_readers::GamePosition;
use poem::Request;
use poem_openapi::OpenApi;
use poem_openapi::param::Query;

use self::batch::PositionResults;
use self::read::{Contents, TextBody};
use crate::access::{Analyst, KeyHolder};
use crate::body::{JsonBody, RawBody};
use crate::codes::{BODY, ILLEGAL_MOVE, INVALID_BOARD, KEY};
use crate::json::Written;
use crate::reading::{FILE_PARAMETERS, FileQuery, QuestionBody, refuse_question_in_query};
use crate::refusal::Refusal;
use crate::{Queue, Tag};

/// A longer replay would keep other requests waiting for its thread.
const MOST_INLINE_MOVES: usize = 300;

/// `POST /positions`, its batch form, `POST /positions/read` and `POST /positions/claim`.
pub struct PositionsApi {
    /// Replays positions and games.
    pub referee: Arc<dyn Referee>,
    /// Rules on claims of a draw.
    pub claims: Arc<dyn ClaimJudge>,
    /// Where a long request waits for its turn.
    pub queue: Queue,
}

#[OpenApi(tag = "Tag::Positions")]
impl PositionsApi {
    /// Referee a position
    ///
    /// Plays `moves` from `fen`, and answers with the status, the legal moves and the draws that may
    /// be claimed. Nothing is stored. The moves may go on past an automatic draw, with a warning.
    /// A move that cannot be played is a 422 with its `index` and a `reason`.
    #[oai(path = "/positions", method = "post", operation_id = "referee_position")]
    async fn replay(
        &self,
        KeyHolder(caller): KeyHolder,
        body: QuestionBody<PositionRequest, false>,
    ) -> Result<Written<PositionDocument>, Refusal<{ KEY | BODY | INVALID_BOARD | ILLEGAL_MOVE }>>
    {
        let (question, _loan) = body.read(GamePosition::Played)?;
        let (start, notes) = question.with_known_keys()?.into_start()?;
        let (is_long, referee) = (start.moves.len() > MOST_INLINE_MOVES, Arc::clone(&self.referee));
        let replay = move || batch::replay(&*referee, &start, &notes);
        if !is_long {
            return Ok(Written::at_once(&replay()?)?);
        }
        Ok(self.queue.run(&caller, Work::Batch, move |_| Written::of(&replay()?)).await?)
    }

    /// Referee many positions
    ///
    /// Takes a JSON array, JSON Lines or any other format that `/positions/read` knows, of up to
    /// 10,000 positions and 2 MiB. A bad one gets a problem in its place, whose `index` is that of
    /// the move at fault, if any.
    #[oai(path = "/positions/batch", method = "post", operation_id = "referee_positions")]
    async fn replay_batch(
        &self,
        caller: Analyst,
        /// `json`, `fen`, `table`, `pgn`, `popeye` or `olive`, where the content leaves a doubt.
        format: Query<Option<String>>,
        /// The text's encoding, such as `windows-1251`, unless it is UTF-8.
        encoding: Query<Option<String>>,
        /// The language of the piece letters in its moves, such as `de`.
        language: Query<Option<String>>,
        body: RawBody<Vec<PositionRequest>, { batch::MAX_BYTES }>,
        request: &Request,
    ) -> Result<Written<PositionResults>, Refusal<{ KEY | BODY }>> {
        refuse_question_in_query(request, &FILE_PARAMETERS)?;
        let query = FileQuery { format: format.0, encoding: encoding.0, language: language.0 };
        let reading = query.reading(GamePosition::Played, request, &body.bytes)?;
        let (referee, queue) = (Arc::clone(&self.referee), self.queue.clone());
        Ok(Written::new(batch::answer(body.bytes, reading, referee, queue, caller.clone()).await?))
    }

    /// Say what a text holds
    ///
    /// Reads a pasted text or a file as every other route would: JSON boards, FEN or EPD lines, a
    /// table, games, or problems from Popeye or Olive. It gives the format, and each of up to 10,000
    /// questions or its fault. It takes 2 MiB, and judges and counts nothing.
    #[oai(path = "/positions/read", method = "post", operation_id = "read_questions")]
    async fn read_questions(
        &self,
        caller: Analyst,
        /// `json`, `fen`, `table`, `pgn`, `popeye` or `olive`, where the content leaves a doubt.
        format: Query<Option<String>>,
        /// The text's encoding, such as `windows-1251`, unless it is UTF-8.
        encoding: Query<Option<String>>,
        /// The language of the piece letters in its moves, such as `de`.
        language: Query<Option<String>>,
        /// The text.
        body: TextBody,
        request: &Request,
    ) -> Result<Written<Contents>, Refusal<{ KEY | BODY }>> {
        refuse_question_in_query(request, &FILE_PARAMETERS)?;
        let query = FileQuery { format: format.0, encoding: encoding.0, language: language.0 };
        let reading = query.reading(GamePosition::Played, request, &body.0)?;
        let referee = Arc::clone(&self.referee);
        let answer = self
            .queue
            .run(&caller, Work::Batch, move |_| read::answer(&body.0, reading, &*referee));
        Ok(Written::new(answer.await?))
    }

    /// Rule on a claim of a draw
    ///
    /// Rules on threefold repetition and fifty moves as articles 9.2 and 9.3 of the Laws do, at any
    /// move of a game, with or without an intended move. A wrong claim is a 200 that says why.
    /// Nothing is stored.
    #[oai(path = "/positions/claim", method = "post", operation_id = "rule_on_claim")]
    async fn rule_on_claim(
        &self,
        KeyHolder(caller): KeyHolder,
        body: JsonBody<DrawClaim>,
        request: &Request,
    ) -> Result<Written<RulingDocument>, Refusal<{ KEY | BODY | INVALID_BOARD | ILLEGAL_MOVE }>>
    {
        if request.uri().query().is_some_and(|query| !query.is_empty()) {
            let detail = "This route takes no parameters: give the whole claim in the body.";
            return Err(Problem::malformed_request(detail).into());
        }
        let JsonBody(asked, _loan) = body;
        let (claim, notes) = asked.into_claim()?;
        let (is_long, judge) =
            (claim.game.moves.len() > MOST_INLINE_MOVES, Arc::clone(&self.claims));
        let rule = move || RulingDocument::new(judge.rule(&claim), notes);
        if !is_long {
            return Ok(Written::at_once(&rule()?)?);
        }
        Ok(self.queue.run(&caller, Work::Batch, move |_| Written::of(&rule()?)).await?)
    }
}
