//! JSON responses.

use checkmate_documents::problem::Problem;
use poem::{IntoResponse, Response};
use poem_openapi::payload::Payload;
use poem_openapi::registry::{MetaResponse, MetaResponses, MetaSchemaRef, Registry};
use poem_openapi::types::Type;
use poem_openapi::{ApiResponse, ResponseContent};
use serde::Serialize;

use crate::memory::Buffer;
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
        let mut bytes = Vec::with_capacity(512);
        serde_json::to_writer(&mut bytes, &self.0)
            .map_err(|error| Problem::internal_error(error.to_string()))
            .and_then(|()| Buffer::hold(bytes))
            .map_or_else(refusal::response, |bytes| typed(bytes, "application/json"))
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
