//! Query parameters: those that a form left blank, and unknown ones.

use std::borrow::Cow;

use checkmate_documents::notes::WarningDocument;
use poem::{Request, RequestBody};
use poem_openapi::param::Query;
use poem_openapi::types::ParseFromParameter;
use poem_openapi::{ApiExtractor, ExtractParamOptions};

use crate::openapi::{bad_parameter, described_as};
use crate::refusal;

const MOST_WARNINGS: usize = 10;
const LONGEST_NAME: usize = 40;

/// A parameter's text, unless it is blank.
pub(crate) fn given(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}

/// A word, a number or a day, in any letter case. A parameter that is blank is not given.
pub(crate) struct Given<T>(pub Option<T>);

impl<'a, T: ParseFromParameter> ApiExtractor<'a> for Given<T> {
    described_as!(Query<Option<T>>);

    async fn from_request(
        request: &'a Request,
        _: &mut RequestBody,
        options: ExtractParamOptions<Option<T>>,
    ) -> poem::Result<Self> {
        let text = given(text(request, options.name).map(|text| text.trim().to_lowercase()));
        let value = text.map(|text| T::parse_from_parameter(&text)).transpose();
        value.map(Self).map_err(|_| refusal::error(bad_parameter::<T>(options.name)))
    }
}

/// The first value of the parameter `name`.
pub(crate) fn text<'a>(request: &'a Request, name: &str) -> Option<Cow<'a, str>> {
    let mut parameters = form_urlencoded::parse(request.uri().query()?.as_bytes());
    parameters.find(|(found, _)| found == name).map(|(_, value)| value)
}

/// A warning for each of the first parameters that are not `known`.
pub(crate) fn unknown_parameters(request: &Request, known: &[&str]) -> Vec<WarningDocument> {
    let Some(query) = request.uri().query() else { return Vec::new() };
    let warning = |name: &str| {
        let name = &name[..name.floor_char_boundary(LONGEST_NAME)];
        let takes = known.join(", ");
        let message = format!("The parameter {name:?} was ignored: this route takes {takes}.");
        WarningDocument::new("unknown_parameter", message)
    };
    form_urlencoded::parse(query.as_bytes())
        .filter(|(name, _)| !known.contains(&&**name))
        .take(MOST_WARNINGS)
        .map(|(name, _)| warning(&name))
        .collect()
}
