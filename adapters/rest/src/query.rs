//! Query parameters: those that a form left blank, those with a few values, and unknown ones.

use checkmate_documents::problem::Problem;
use checkmate_documents::verdict::WarningDocument;
use poem::Request;

const MOST_WARNINGS: usize = 10;
const LONGEST_NAME: usize = 40;

/// A parameter's text, unless it is blank.
pub(crate) fn given(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}

/// What the parameter `name` stands for, if it is given.
pub(crate) fn choice<T: Copy>(
    name: &str,
    text: Option<String>,
    choices: &[(&str, T)],
) -> Result<Option<T>, Problem> {
    let Some(text) = given(text) else { return Ok(None) };
    let chosen = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text.trim()));
    chosen.map(|&(_, value)| Some(value)).ok_or_else(|| {
        let words: Vec<_> = choices.iter().map(|(word, _)| format!("`{word}`")).collect();
        Problem::malformed_request(format!("`{name}` is {}.", words.join(" or ")))
    })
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
