//! JSON responses.

use std::marker::PhantomData;

use checkmate_documents::problem::Problem;
use poem::{Body, IntoResponse, Response};
use poem_openapi::ApiResponse;
use poem_openapi::payload::Payload;
use poem_openapi::types::Type;
use serde::Serialize;

use crate::memory::{Buffer, JsonWriter};
use crate::openapi::{Content, Responses, payload, responses};
use crate::refusal;
use crate::response::typed;

/// A 200 response. Serde writes it straight to bytes, where poem-openapi's own `Json` builds a tree
/// first; `T`'s `Type` only documents it.
pub struct Json<T>(pub T);

impl<T: Serialize + Send> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        Written::at_once(&self.0).map_or_else(refusal::response, IntoResponse::into_response)
    }
}

impl<T: Type> ApiResponse for Json<T> {
    responses!(Responses::one(200, "The answer.", Some(Content::json::<T>())));
}

/// As [`Json`], but written already: away from the request threads, or as the payload of a derived
/// response, which would put its own status over that of a refusal for want of room.
pub(crate) struct Written<T>(Body, PhantomData<fn() -> T>);

impl<T: Serialize> Written<T> {
    /// `body` is a `T` as JSON.
    pub(crate) fn new(body: impl Into<Body>) -> Self {
        Self(body.into(), PhantomData)
    }

    /// On a thread of the pool, which may wait for room.
    pub(crate) fn of(answer: &T) -> Result<Self, Problem> {
        let mut writer = JsonWriter::new("");
        writer.value(answer)?;
        writer.finish("").map(Self::new)
    }

    /// On a request thread.
    pub(crate) fn at_once(answer: &T) -> Result<Self, Problem> {
        let mut bytes = Vec::with_capacity(512);
        serde_json::to_writer(&mut bytes, answer)
            .map_err(|error| Problem::internal_error(error.to_string()))?;
        Buffer::hold(bytes).map(Self::new)
    }
}

impl<T> IntoResponse for Written<T> {
    fn into_response(self) -> Response {
        typed(self.0, "application/json")
    }
}

impl<T: Type> Payload for Written<T> {
    payload!("application/json", T);
}

impl<T: Type> ApiResponse for Written<T> {
    responses!(Responses::of::<Json<T>>());
}
