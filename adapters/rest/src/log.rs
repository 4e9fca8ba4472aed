//! The log's lines about requests. An id alone reads a game, so none of them holds one.

use std::ops::RangeBounds;
use std::time::Duration;

use checkmate_documents::problem::Problem;
use poem::http::{HeaderMap, HeaderName, HeaderValue, Method, Uri};
use poem::{Request, Response};

use crate::access::Client;

pub(crate) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");
const LONGEST_REQUEST_ID: usize = 64;

const ID_LENGTH: usize = 16;
/// No word of a route is this long. What is may be most of an id, or a token in the wrong place.
const SECRET_LENGTH: usize = 12;

/// What the log may say of a request.
pub(crate) struct Head {
    pub method: Method,
    pub uri: Uri,
    id: HeaderValue,
    traceparent: Option<HeaderValue>,
}

impl Head {
    pub(crate) fn of(request: &Request) -> Self {
        Self {
            method: request.method().clone(),
            uri: request.uri().clone(),
            id: request_id(request.headers()),
            traceparent: request.headers().get(TRACEPARENT).cloned(),
        }
    }

    /// The request's id, once the log has no more need of it. A copy would be allocated.
    pub(crate) fn take_id(&mut self) -> HeaderValue {
        std::mem::replace(&mut self.id, const { HeaderValue::from_static("") })
    }

    /// The query and the body stay out of the log, and so does a detail that may quote them.
    pub(crate) fn log(
        &self,
        client: Option<Client>,
        status: u16,
        response: Option<&Response>,
        latency: Duration,
    ) {
        let request_id = self.id.to_str().unwrap_or_default();
        let trace_id = self.traceparent.as_ref().and_then(|it| trace_id(it.to_str().ok()?));
        let method = shorten(self.method.as_str());
        let path = masked(self.uri.path(), SECRET_LENGTH..);
        let (path, ms) = (shorten(&path), latency.as_micros() as f64 / 1000.0);
        let client = client.map(|client| client.to_string());
        let problem = response.and_then(Response::data::<Problem>);
        let code = problem.map(|it| it.code.as_str()).or(response.is_none().then_some("abandoned"));
        if status >= 500 {
            let detail = problem.map(|problem| without_ids(&problem.detail));
            tracing::warn!(
                request_id, trace_id, client, method, path, status, ms, code, detail, "request"
            );
        } else {
            tracing::info!(request_id, trace_id, client, method, path, status, ms, code, "request");
        }
    }
}

/// The id that a proxy gave the request, if it is safe to log, or else a new one.
pub(crate) fn request_id(headers: &HeaderMap) -> HeaderValue {
    let is_plain = |id: &&HeaderValue| {
        (1..=LONGEST_REQUEST_ID).contains(&id.len())
            && id
                .as_bytes()
                .iter()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte))
    };
    headers.get(REQUEST_ID).filter(is_plain).cloned().unwrap_or_else(|| {
        let bits = fastrand::u64(..);
        let digits: [u8; 16] =
            std::array::from_fn(|place| b"0123456789abcdef"[(bits >> (4 * place)) as usize & 15]);
        HeaderValue::from_bytes(&digits).expect("hexadecimal digits are a header value")
    })
}

/// The trace of a valid `traceparent`, as in W3C Trace Context. Later versions may have more fields.
fn trace_id(traceparent: &str) -> Option<&str> {
    let mut fields = traceparent.split('-');
    let mut hexadecimal = |length| {
        let is_digit = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
        fields.next().filter(|field| field.len() == length && field.bytes().all(is_digit))
    };
    let [version, trace, parent, _flags] =
        [hexadecimal(2)?, hexadecimal(32)?, hexadecimal(16)?, hexadecimal(2)?];
    let is_zero = |id: &str| id.bytes().all(|digit| digit == b'0');
    let is_known = version != "ff" && (version != "00" || fields.next().is_none());
    (is_known && !is_zero(trace) && !is_zero(parent)).then_some(trace)
}

/// A database's message may quote the key that it failed on.
pub(crate) fn without_ids(message: &str) -> String {
    masked(message, ID_LENGTH..=ID_LENGTH)
}

/// `text` with `{id}` for each word of these lengths. A percent sign may encode a word's letter.
fn masked(text: &str, lengths: impl RangeBounds<usize>) -> String {
    let ends_word = |character: char| !character.is_ascii_alphanumeric() && character != '%';
    let parts = text.split_inclusive(ends_word).flat_map(|part| {
        let (word, end) = part.split_at(part.trim_end_matches(ends_word).len());
        [if lengths.contains(&word.len()) { "{id}" } else { word }, end]
    });
    parts.collect()
}

/// As much of a client's text as is worth repeating.
pub(crate) fn shorten(text: &str) -> &str {
    &text[..text.floor_char_boundary(200)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_valid_traceparent_has_a_trace() {
        let (trace, parent) = ("0123456789abcdef".repeat(2), "a".repeat(16));
        for valid in [format!("00-{trace}-{parent}-01"), format!("01-{trace}-{parent}-00-more")] {
            assert_eq!(trace_id(&valid), Some(&*trace));
        }
        for invalid in [
            format!("00-{trace}-{parent}"),
            format!("00-{trace}-{parent}-01-more"),
            format!("ff-{trace}-{parent}-01"),
            format!("00-{}-{parent}-01", "0".repeat(32)),
            format!("00-{trace}-{}-01", "0".repeat(16)),
            format!("00-{}-{parent}-01", trace.replace('a', "\"")),
        ] {
            assert_eq!(trace_id(&invalid), None, "{invalid}");
        }
    }

    #[test]
    fn a_databases_message_loses_only_the_id() {
        assert_eq!(
            without_ids("ConstraintValidationFailed: é `club:game:k7m2p9x4r6t8w3z5:log` exists"),
            "ConstraintValidationFailed: é `club:game:{id}:log` exists"
        );
    }
}
