//! Problems as responses, and as entries in the OpenAPI document.

use checkmate_documents::problem::Problem;
use poem::Response;
use poem::http::{HeaderValue, StatusCode, header};
use poem_openapi::ApiResponse;
use poem_openapi::registry::{MetaHeader, MetaMediaType, MetaResponse, MetaResponses, Registry};
use poem_openapi::types::Type;

use crate::memory::Buffer;
use crate::response::typed;

const CONTENT_TYPE: &str = "application/problem+json";

/// The error of an operation. Its parameters are the statuses that the operation documents, as in
/// `Result<Json<Game>, Refusal<400, 404, 503>>`. `?` makes one from anything that converts to a
/// [`Problem`]. An operation that takes a body can always answer 400 and 413.
#[derive(Debug)]
pub struct Refusal<
    const A: u16,
    const B: u16 = 0,
    const C: u16 = 0,
    const D: u16 = 0,
    const E: u16 = 0,
    const F: u16 = 0,
    const G: u16 = 0,
    const H: u16 = 0,
>(pub Problem);

macro_rules! for_any_statuses {
    ($($status:ident)*) => {
        impl<P: Into<Problem>, $(const $status: u16),*> From<P> for Refusal<$($status),*> {
            fn from(problem: P) -> Self {
                Self(problem.into())
            }
        }

        impl<$(const $status: u16),*> From<Refusal<$($status),*>> for poem::Error {
            fn from(refusal: Refusal<$($status),*>) -> Self {
                error(refusal.0)
            }
        }

        impl<$(const $status: u16),*> ApiResponse for Refusal<$($status),*> {
            fn meta() -> MetaResponses {
                let statuses = [$($status),*].into_iter().filter(|&status| status != 0);
                MetaResponses { responses: statuses.map(describe).collect() }
            }

            fn register(registry: &mut Registry) {
                Problem::register(registry);
            }
        }
    };
}

for_any_statuses!(A B C D E F G H);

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

pub(crate) fn describe(status: u16) -> MetaResponse {
    let description = match status {
        400 => "`malformed_request`: the request cannot be read.",
        401 => "`missing_key` or `missing_token`: it needs a key, or one of the game's tokens.",
        403 => {
            "`wrong_key`, `wrong_token` or `admin_only`: the key or token does not allow it. \
             `unknown_host` or `foreign_origin`: the server's settings do not."
        }
        404 => "`not_found`: there is no such thing.",
        409 => {
            "The game is not in a state that allows it: `not_your_turn`, `game_over`, \
             `stale_version`, `no_offer`, `nothing_to_undo` or `nothing_to_redo`."
        }
        413 => "`too_large`: the request is over a limit.",
        422 => "The rules forbid it: `invalid_board`, `illegal_move` or `invalid_claim`.",
        429 => "`rate_limited`: the client is at one of its limits.",
        503 => "`store_unavailable` or `at_capacity`: try again later.",
        _ => "The request failed.",
    };
    let retry_after = asks_to_wait(status).then(|| MetaHeader {
        name: "Retry-After".to_owned(),
        description: Some("How many seconds to wait.".to_owned()),
        required: true,
        deprecated: false,
        schema: u32::schema_ref(),
    });
    MetaResponse {
        description,
        status: Some(status),
        status_range: None,
        content: vec![MetaMediaType { content_type: CONTENT_TYPE, schema: Problem::schema_ref() }],
        headers: retry_after.into_iter().collect(),
    }
}
