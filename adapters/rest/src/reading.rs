//! How the routes read questions.

use checkmate_documents::problem::Problem;
use checkmate_readers::{GamePosition, Question, Reading, read_one};
use poem::{Request, RequestBody};
use poem_openapi::types::Type;
use poem_openapi::{ApiExtractor, ExtractParamOptions};

use crate::advice::ADVICE;
use crate::body::{PARSED_BYTES, RawBody};
use crate::memory::{Loan, Purpose, patiently};
use crate::openapi::{Content, request_body};
use crate::refusal;

/// Any format, in which a game is asked about at `position`.
pub(crate) const fn reading(position: GamePosition) -> Reading {
    Reading { position, advice: ADVICE, ..Reading::USUAL }
}

/// A body that holds one question, which may wait in a queue. It is documented with `Schema`. Unless
/// it `IS_REQUIRED`, an empty body asks about the start.
pub(crate) struct QuestionBody<Schema, const IS_REQUIRED: bool = true>(RawBody<Schema>, Loan);

impl<Schema, const IS_REQUIRED: bool> QuestionBody<Schema, IS_REQUIRED> {
    /// The question, with the loan that covers it.
    pub(crate) fn read(self, position: GamePosition) -> Result<(Question, Loan), Problem> {
        let Self(body, loan) = self;
        if !IS_REQUIRED && body.bytes.trim_ascii().is_empty() {
            return Ok((Question::default(), loan));
        }
        Ok((read_one(&body.bytes, &reading(position))?, loan))
    }
}

impl<'a, Schema: Type, const IS_REQUIRED: bool> ApiExtractor<'a>
    for QuestionBody<Schema, IS_REQUIRED>
{
    request_body!(Content::json::<Schema>(), required: IS_REQUIRED);

    async fn from_request(
        request: &'a Request,
        body: &mut RequestBody,
        options: ExtractParamOptions<()>,
    ) -> poem::Result<Self> {
        let body = RawBody::from_request(request, body, options).await?;
        let loan = patiently(|| Loan::of(PARSED_BYTES * body.bytes.len(), Purpose::Work)).await;
        Ok(Self(body, loan.map_err(refusal::error)?))
    }
}
