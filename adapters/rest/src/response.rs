//! A response from bytes that are ready.

use poem::Response;
use poem::http::{HeaderValue, header};

/// A 200 response with this body and content type.
pub(crate) fn typed(body: impl Into<poem::Body>, content_type: &'static str) -> Response {
    let mut response = Response::from(body);
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}
