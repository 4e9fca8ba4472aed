//! The `Statistics` header.

use std::marker::PhantomData;

use checkmate_ports::inbound::detector::Receipt;
use poem::http::{HeaderName, HeaderValue};
use poem::{IntoResponse, Response};
use poem_openapi::ApiResponse;

use crate::openapi::{Responses, responses, string_type};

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

/// The header's values, for the document.
struct Place;

string_type!(Place, format: None, values: ["stored", "held"]);

impl<Documented: ApiResponse> ApiResponse for Counted<Documented> {
    responses!(Responses::of::<Documented>().header::<Option<Place>>(
        "Statistics",
        "`stored` once the store has the count. `held` if the store did not answer, and the count \
         waits on this server. It is left out if nothing was counted, as with `count=false`.",
    ));
}
