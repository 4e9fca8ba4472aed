//! A yes or no in a query, as people and their libraries write it: `True`, `1`, or no value at all.

use checkmate_documents::problem::Problem;
use poem::{Request, RequestBody};
use poem_openapi::param::Query;
use poem_openapi::{ApiExtractor, ExtractParamOptions};

use crate::openapi::described_as;
use crate::{query, refusal};

/// It is off unless its parameter says `#[oai(default = "yes")]`.
#[derive(Clone, Copy)]
pub(crate) struct Flag(pub bool);

pub(crate) fn yes() -> bool {
    true
}

impl<'a> ApiExtractor<'a> for Flag {
    described_as!(Query<bool>);

    async fn from_request(
        request: &'a Request,
        _: &mut RequestBody,
        options: ExtractParamOptions<bool>,
    ) -> poem::Result<Self> {
        let Some(text) = query::text(request, options.name) else {
            return Ok(Self(options.default_value.is_some_and(|default| default())));
        };
        read(options.name, &text).map(Self).map_err(refusal::error)
    }
}

/// Whether the `text` of the parameter `name` says yes.
pub(crate) fn read(name: &str, text: &str) -> Result<bool, Problem> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "1" | "yes" | "on" | "" => Ok(true),
        "false" | "0" | "no" | "off" => Ok(false),
        _ => Err(Problem::malformed_request(format!("`{name}` is `true` or `false`."))),
    }
}
