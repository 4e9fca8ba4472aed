//! Request bodies, read whatever their `Content-Type` says: `curl -d` calls JSON a form.

use std::future::poll_fn;
use std::marker::PhantomData;
use std::time::{Duration, Instant};

use bytes::Bytes;
use checkmate_documents::problem::Problem;
use checkmate_readers::text;
use futures_util::FutureExt;
use http_body_util::BodyExt;
use http_body_util::combinators::BoxBody;
use hyper::body::Body as _;
use poem::{Request, RequestBody};
use poem_openapi::types::Type;
use poem_openapi::{ApiExtractor, ExtractParamOptions};
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use crate::advice::ADVICE;
use crate::memory::{Buffer, Loan, Pace, Purpose, SMALL, patiently};
use crate::openapi::{Content, request_body};
use crate::{mistakes, refusal};

/// The most bytes that a request's body may have, unless its route says otherwise.
pub const BODY_LIMIT: usize = 256 << 10;

/// The most memory that a byte of JSON takes once it is read, as in a list of one-letter moves.
pub(crate) const PARSED_BYTES: usize = 16;

tokio::task_local! {
    /// How long a body may take to arrive. The server sets it for each connection, since putting it
    /// on each request would allocate.
    pub(crate) static BODY_DEADLINE: Duration;
}

/// A body as it was sent, documented with the schema and example of `Schema`.
pub struct RawBody<Schema, const LIMIT: usize = BODY_LIMIT> {
    /// At most `LIMIT` bytes.
    pub bytes: Bytes,
    schema: PhantomData<fn() -> Schema>,
}

/// A JSON object, read by serde and documented by `T`'s `Type`. An empty body reads as `{}`.
pub(crate) struct JsonBody<T>(pub T, pub Loan);

impl<'a, Schema: Type, const LIMIT: usize> ApiExtractor<'a> for RawBody<Schema, LIMIT> {
    request_body!(Content::json::<Schema>(), required: true);

    async fn from_request(
        request: &'a Request,
        body: &mut RequestBody,
        _: ExtractParamOptions<()>,
    ) -> poem::Result<Self> {
        let bytes = document(request, body.take()?, LIMIT).await.map_err(refusal::error)?;
        Ok(Self { bytes, schema: PhantomData })
    }
}

impl<'a, T: Type + DeserializeOwned> ApiExtractor<'a> for JsonBody<T> {
    request_body!(Content::json::<T>(), required: parse::<T>(b"").is_err());

    async fn from_request(
        request: &'a Request,
        body: &mut RequestBody,
        _: ExtractParamOptions<()>,
    ) -> poem::Result<Self> {
        let bytes = document(request, body.take()?, BODY_LIMIT).await.map_err(refusal::error)?;
        let loan = patiently(|| Loan::of(PARSED_BYTES * bytes.len(), Purpose::Work)).await;
        loan.and_then(|loan| Ok(Self(parse(&bytes)?, loan))).map_err(refusal::error)
    }
}

/// The whole body, unless it was sent in a way that no route can read.
async fn document(request: &Request, body: poem::Body, limit: usize) -> Result<Bytes, Problem> {
    mistakes::encoding(request.headers())?;
    let bytes = read(body, limit).await?;
    mistakes::wrapping(request.headers(), &bytes)?;
    Ok(bytes)
}

async fn read(body: poem::Body, limit: usize) -> Result<Bytes, Problem> {
    let mut body = BoxBody::from(body);
    let too_large =
        || Problem::too_large(format!("The body is over the limit of {} KiB.", limit >> 10));
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    let declared = body.size_hint().exact().map(|length| length as usize);
    let mut whole = Buffer::new(Purpose::Request);
    let (mut started, mut pace) = (None::<Instant>, Pace::default());
    loop {
        // The body is usually here already, and then needs no timer.
        let frame = match body.frame().now_or_never() {
            Some(frame) => frame,
            None => {
                let waited = started.get_or_insert_with(Instant::now).elapsed();
                let allowed = allowance(whole.len());
                tokio::select! {
                    biased;
                    frame = timeout(allowed.saturating_sub(waited), body.frame()) => {
                        frame.map_err(|_| late(allowed))?
                    }
                    () = poll_fn(|cx| pace.poll_give_way(cx)) => return Err(too_slow()),
                }
            }
        };
        let Some(frame) = frame else { return Ok(whole.freeze()) };
        let frame = frame.map_err(|_| {
            Problem::malformed_request("The body ended early, or its chunks are malformed.")
        })?;
        let Ok(chunk) = frame.into_data() else { continue };
        if whole.len() + chunk.len() > limit {
            return Err(too_large());
        }
        if whole.len() == 0 && body.is_end_stream() {
            return Ok(chunk);
        }
        pace.advance(chunk.len(), whole.held());
        // Uploads that each had half of their room would all wait for the rest.
        let length = declared.filter(|_| whole.len() + chunk.len() > SMALL);
        let mut keep = || {
            length.map_or(Ok(()), |length| whole.reserve(length))?;
            whole.extend(&chunk)
        };
        if keep().is_err() {
            let asked = Instant::now();
            // Boxed, so that every request's future is the smaller for it.
            Box::pin(patiently(keep)).await?;
            // That wait was not the client's fault.
            (started, pace) = (started.map(|at| at + asked.elapsed()), Pace::default());
        }
    }
}

fn late(allowed: Duration) -> Problem {
    Problem::malformed_request(format!("The body did not arrive within {allowed:?}."))
}

fn too_slow() -> Problem {
    Problem::at_capacity("The body came slowly, and other requests needed its memory.")
}

/// How long a body may take in all. A large one earns a second for each `BODY_LIMIT` that arrives.
fn allowance(received: usize) -> Duration {
    BODY_DEADLINE.get() + Duration::from_secs((received / BODY_LIMIT) as u64)
}

/// Reads a JSON object as a route does its body.
pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Problem> {
    let text = text::decode(bytes).map_err(|problem| ADVICE.on(problem))?;
    if text.trim().is_empty() {
        return serde_json::from_str("{}").map_err(|error| {
            Problem::malformed_request(format!("The body is empty: {}.", cause(&error)))
        });
    }
    // Serde would take an array for a struct's fields in order.
    if !text.trim_start().starts_with('{') {
        return Err(Problem::malformed_request("The body must be a JSON object."));
    }
    serde_json::from_str(&text).map_err(|error| {
        let (line, column) = (error.line(), error.column().max(1));
        Problem::malformed_request(format!("Line {line}, column {column}: {}.", cause(&error)))
            .with_line(line)
            .with_column(column)
    })
}

/// Serde's message without its position, and short: it may quote the whole input.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    cause.chars().take(300).collect()
}
