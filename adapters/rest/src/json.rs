//! JSON responses.

use std::marker::PhantomData;

use checkmate_documents::problem::Problem;
use poem::{Body, IntoResponse, Response};
use poem_openapi::payload::Payload;
use poem_openapi::registry::{MetaResponse, MetaResponses, MetaSchemaRef, Registry};
use poem_openapi::types::Type;
use poem_openapi::{ApiResponse, ResponseContent};
use serde::Serialize;

use crate::memory::{Buffer, JsonWriter};
use crate::refusal;
use crate::response::typed;

/// A 200 response, or the payload of a variant of an `ApiResponse` enum. Serde writes it straight
/// to bytes, where poem-openapi's own `Json` builds a tree first; `T`'s `Type` only documents it.
pub struct Json<T>(pub T);

impl<T: Type> Payload for Json<T> {
    const CONTENT_TYPE: &'static str = "application/json";

    fn schema_ref() -> MetaSchemaRef {
        T::schema_ref()
    }

    fn register(registry: &mut Registry) {
        T::register(registry);
    }
}

impl<T: Serialize + Send> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        Written::at_once(&self.0).map_or_else(refusal::response, IntoResponse::into_response)
    }
}

impl<T: Type> ApiResponse for Json<T> {
    fn meta() -> MetaResponses {
        let response = MetaResponse {
            description: "The answer.",
            status: Some(200),
            status_range: None,
            content: Self::media_types(),
            headers: Vec::new(),
        };
        MetaResponses { responses: vec![response] }
    }

    fn register(registry: &mut Registry) {
        T::register(registry);
    }
}

/// As [`Json`], for an answer so large that it is written away from the request threads.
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

impl<T: Type> ApiResponse for Written<T> {
    fn meta() -> MetaResponses {
        Json::<T>::meta()
    }

    fn register(registry: &mut Registry) {
        T::register(registry);
    }
}
