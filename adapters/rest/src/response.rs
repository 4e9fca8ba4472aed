//! A response from bytes that are ready.

use bytes::Bytes;
use poem::http::{HeaderValue, header};
use poem::{IntoResponse, Response};
use poem_openapi::payload::{Payload, PlainText};

use crate::openapi::payload;

/// A 200 response with this body and content type.
pub(crate) fn typed(body: impl Into<poem::Body>, content_type: &'static str) -> Response {
    let mut response = Response::from(body);
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}

/// Text that is ready, documented as poem-openapi's `PlainText`, which takes only a `String`.
pub(crate) struct Text(pub Bytes);

impl Payload for Text {
    payload!(PlainText::<String>::CONTENT_TYPE, String);
}

impl IntoResponse for Text {
    fn into_response(self) -> Response {
        typed(self.0, Self::CONTENT_TYPE)
    }
}
