//! How the routes read questions.

use checkmate_documents::problem::Problem;
use checkmate_domain::Language;
use checkmate_readers::text::Encoding;
use checkmate_readers::{GamePosition, Question, Reading, changes_question, read_one};
use poem::{Request, RequestBody};
use poem_openapi::types::Type;
use poem_openapi::{ApiExtractor, ExtractParamOptions};

use crate::advice::ADVICE;
use crate::body::{PARSED_BYTES, RawBody};
use crate::memory::{Loan, Purpose, patiently};
use crate::openapi::{Content, request_body};
use crate::query::given;
use crate::refusal;

/// Any format, in which a game is asked about at `position`.
pub(crate) const fn reading(position: GamePosition) -> Reading {
    Reading { position, advice: ADVICE, ..Reading::USUAL }
}

/// The parameters that say how a file is read.
pub(crate) const FILE_PARAMETERS: [&str; 3] = ["format", "encoding", "language"];

/// The values of the [`FILE_PARAMETERS`].
pub(crate) struct FileQuery {
    pub format: Option<String>,
    pub encoding: Option<String>,
    pub language: Option<String>,
}

impl FileQuery {
    /// How the `body` of `request` is read.
    pub(crate) fn reading(
        self,
        position: GamePosition,
        request: &Request,
        body: &[u8],
    ) -> Result<Reading, Problem> {
        let encoding = given(self.encoding).map(|label| label.parse()).transpose()?;
        let language = given(self.language).map(|code| code.parse::<Language>()).transpose();
        let language =
            language.map_err(|it| Problem::malformed_request(format!("`language`: {it}")))?;
        Ok(Reading {
            format: given(self.format).map(|name| name.parse()).transpose()?,
            encoding: encoding.or_else(|| charset(request, body)),
            language: language.unwrap_or_default(),
            ..reading(position)
        })
    }
}

/// The `Content-Type`'s encoding. Libraries add one unasked, so it counts only where it is not
/// UTF-8 and the body is not either.
fn charset(request: &Request, body: &[u8]) -> Option<Encoding> {
    let mut parameters = request.content_type()?.split(';').filter_map(|it| it.split_once('='));
    let (_, label) = parameters.find(|(name, _)| name.trim().eq_ignore_ascii_case("charset"))?;
    let named = label.trim().trim_matches('"').parse().ok();
    named.filter(|_| {
        named != "utf-8".parse().ok() && (str::from_utf8(body).is_err() || body.contains(&0))
    })
}

/// Refuses a parameter that would change the question or how it is read, unless the route `takes` it.
#[inline]
pub(crate) fn refuse_question_in_query(request: &Request, takes: &[&str]) -> Result<(), Problem> {
    let Some(query) = request.uri().query() else { return Ok(()) };
    let names = form_urlencoded::parse(query.as_bytes()).map(|(name, _)| name);
    for name in names.filter(|name| !takes.contains(&&**name)) {
        let advice = if changes_question(&name) {
            "It is a part of the question, so give it in the body."
        } else if FILE_PARAMETERS.contains(&&*name) {
            "The batch routes and /positions/read do."
        } else {
            continue;
        };
        let name = &name[..name.floor_char_boundary(40)];
        let cause = format!("This route does not take the parameter {name:?}. {advice}");
        return Err(Problem::malformed_request(cause));
    }
    Ok(())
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
        refuse_question_in_query(request, &[]).map_err(refusal::error)?;
        let loan = patiently(|| Loan::of(PARSED_BYTES * body.bytes.len(), Purpose::Work)).await;
        Ok(Self(body, loan.map_err(refusal::error)?))
    }
}
