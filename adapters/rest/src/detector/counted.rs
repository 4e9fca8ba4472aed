//! The `Statistics` header.

use std::marker::PhantomData;

use checkmate_ports::inbound::detector::Receipt;
use poem::http::{HeaderName, HeaderValue};
use poem::{IntoResponse, Response};
use poem_openapi::ApiResponse;
use poem_openapi::registry::{MetaHeader, MetaResponses, MetaSchema, MetaSchemaRef, Registry};

const STATISTICS: HeaderName = HeaderName::from_static("statistics");
const STORED: HeaderValue = HeaderValue::from_static("stored");
const HELD: HeaderValue = HeaderValue::from_static("held");

/// A response that says where its count is. `Documented` is the response without that.
pub(super) struct Counted<Documented>(Response, PhantomData<fn() -> Documented>);

impl<Documented> Counted<Documented> {
    pub(super) fn new(mut response: Response, receipt: Receipt) -> Self {
        let place = match receipt {
            Receipt::Stored => STORED,
            Receipt::Held => HELD,
            Receipt::NotCounted => return Self(response, PhantomData),
        };
        response.headers_mut().insert(STATISTICS, place);
        Self(response, PhantomData)
    }
}

impl<Documented> IntoResponse for Counted<Documented> {
    fn into_response(self) -> Response {
        self.0
    }
}

impl<Documented: ApiResponse> ApiResponse for Counted<Documented> {
    fn meta() -> MetaResponses {
        let description = "`stored` once the store has the count. `held` if the store did not \
            answer, and the count waits in this server's memory.";
        let mut meta = Documented::meta();
        for response in &mut meta.responses {
            let enum_items = vec!["stored".into(), "held".into()];
            response.headers.push(MetaHeader {
                name: "Statistics".to_owned(),
                description: Some(description.to_owned()),
                required: true,
                deprecated: false,
                schema: MetaSchemaRef::Inline(Box::new(MetaSchema {
                    enum_items,
                    ..MetaSchema::new("string")
                })),
            });
        }
        meta
    }

    fn register(registry: &mut Registry) {
        Documented::register(registry);
    }
}
