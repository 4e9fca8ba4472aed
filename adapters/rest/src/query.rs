//! Query parameters that a route does not take, which would otherwise be ignored in silence.

use checkmate_documents::verdict::WarningDocument;
use poem::Request;

const MOST_WARNINGS: usize = 10;
const LONGEST_NAME: usize = 40;

/// A warning for each of the first parameters that are not `known`.
pub(crate) fn unknown_parameters(request: &Request, known: &[&str]) -> Vec<WarningDocument> {
    let Some(query) = request.uri().query() else { return Vec::new() };
    let warning = |name: &str| {
        let name = &name[..name.floor_char_boundary(LONGEST_NAME)];
        let takes = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        let message = format!("The parameter {name:?} was ignored: this route takes {takes}.");
        WarningDocument::new("unknown_parameter", message)
    };
    form_urlencoded::parse(query.as_bytes())
        .filter(|(name, _)| !known.contains(&&**name))
        .take(MOST_WARNINGS)
        .map(|(name, _)| warning(&name))
        .collect()
}
