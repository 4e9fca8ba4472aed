//! Problems as responses, and as entries in the OpenAPI document.

use checkmate_documents::problem::Problem;
use poem::Response;
use poem::http::{HeaderValue, StatusCode, header};
use poem_openapi::ApiResponse;

use crate::codes::{self, Codes};
use crate::memory::Buffer;
use crate::openapi::{Content, Responses, responses};
use crate::response::typed;

const CONTENT_TYPE: &str = "application/problem+json";

/// The error of an operation, with the codes that the operation documents, as in
/// `Refusal<{ KEY | BODY | INVALID_BOARD }>`. `?` makes one from anything that converts to a
/// [`Problem`].
#[derive(Debug)]
pub(crate) struct Refusal<const CODES: Codes>(Problem);

impl<P: Into<Problem>, const CODES: Codes> From<P> for Refusal<CODES> {
    fn from(problem: P) -> Self {
        Self(problem.into())
    }
}

impl<const CODES: Codes> From<Refusal<CODES>> for poem::Error {
    fn from(refusal: Refusal<CODES>) -> Self {
        error(refusal.0)
    }
}

impl<const CODES: Codes> ApiResponse for Refusal<CODES> {
    responses!(describe(CODES));
}

/// `problem` as the error of an extractor or a plain Poem handler.
pub fn error(problem: Problem) -> poem::Error {
    let mut error = poem::Error::from_response(response(problem.clone()));
    // Poem replaces the response's data with the error's.
    error.set_data(problem);
    error
}

/// `problem` as a response, with the headers that its status calls for.
pub fn response(problem: Problem) -> Response {
    let body = serde_json::to_vec(&problem).expect("a problem is only strings and numbers");
    let body = match Buffer::hold(body) {
        Ok(body) => body,
        Err(no_room) => return response(no_room),
    };
    let mut response = typed(body, CONTENT_TYPE);
    let status = StatusCode::from_u16(problem.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    response.set_status(status);
    let headers = response.headers_mut();
    if status == StatusCode::UNAUTHORIZED {
        let scheme = if problem.code == "missing_key" { "ApiKey" } else { "Bearer" };
        headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static(scheme));
    }
    if asks_to_wait(problem.status) {
        headers.insert(header::RETRY_AFTER, problem.retry_after.unwrap_or(1).into());
    }
    // For the log.
    response.set_data(problem);
    response
}

/// What a client is told after a panic. The log has the rest.
pub(crate) fn bug() -> Problem {
    Problem::internal_error("The server failed unexpectedly.")
}

pub(crate) fn asks_to_wait(status: u16) -> bool {
    matches!(status, 429 | 503)
}

/// One response for each status, which lists its codes.
fn describe(codes: Codes) -> Responses {
    let of_status = |kinds: &[Problem]| {
        let lines = kinds.iter().map(|kind| format!("- `{}`: {kind}", kind.code));
        // The library wants a static text. It asks a few times in a process's life.
        let description = Vec::from_iter(lines).join("\n").leak();
        let status = kinds[0].status;
        let problem =
            Responses::one(status, description, Some(Content::of::<Problem>(CONTENT_TYPE)));
        match asks_to_wait(status) {
            true => problem.header::<u32>("Retry-After", "How many seconds to wait."),
            false => problem,
        }
    };
    let kinds = codes::kinds(codes);
    kinds
        .chunk_by(|a, b| a.status == b.status)
        .map(of_status)
        .fold(Responses::none(), Responses::or)
}
