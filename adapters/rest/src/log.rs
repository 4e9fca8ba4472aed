//! The log's lines about requests. An id alone reads a game, so none of them holds one.

use std::ops::RangeBounds;
use std::time::Duration;

use checkmate_documents::problem::Problem;
use poem::Response;
use poem::http::{HeaderValue, Method, Uri};

use crate::access::Client;

const ID_LENGTH: usize = 16;
/// No word of a route is this long. What is may be most of an id, or a token in the wrong place.
const SECRET_LENGTH: usize = 12;

/// The query and the body stay out of the log, and so does a detail that may quote them.
pub(crate) fn request(
    id: &HeaderValue,
    client: Option<Client>,
    (method, uri): (&Method, &Uri),
    response: &Response,
    latency: Duration,
) {
    let request_id = id.to_str().unwrap_or_default();
    let (method, path) = (shorten(method.as_str()), masked(uri.path(), SECRET_LENGTH..));
    let path = shorten(&path);
    let (status, ms) = (response.status().as_u16(), latency.as_micros() as f64 / 1000.0);
    let client = client.map(|client| client.to_string());
    let problem = response.data::<Problem>();
    let code = problem.map(|problem| problem.code.as_str());
    if status >= 500 {
        let detail = problem.map(|problem| without_ids(&problem.detail));
        tracing::warn!(request_id, client, method, path, status, ms, code, detail, "request");
    } else {
        tracing::info!(request_id, client, method, path, status, ms, code, "request");
    }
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
    fn a_databases_message_loses_only_the_id() {
        assert_eq!(
            without_ids("ConstraintValidationFailed: é `club:game:k7m2p9x4r6t8w3z5:log` exists"),
            "ConstraintValidationFailed: é `club:game:{id}:log` exists"
        );
    }
}
