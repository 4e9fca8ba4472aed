//! JSON with comments and trailing commas, and what to tell somebody whose JSON is broken.

use jsonc_parser::ast::Value;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions};

use crate::advice::Mishap;

const JSONC: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub(crate) const SWALLOWED: &str = "A comment runs to the end of the text, which has no line ends.";

/// Where a text stops being JSON, and why.
pub(super) struct Broken {
    pub offset: usize,
    pub cause: String,
    pub mishap: Option<Mishap>,
}

pub(super) fn parse(text: &str) -> Result<Value<'_>, Broken> {
    let broken = |offset, cause: &str, mishap| Broken { offset, cause: cause.to_owned(), mishap };
    let fault = match jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &JSONC) {
        Ok(parsed) => match parsed.value {
            Some(value) => return Ok(value),
            None => broken(0, "There is no board here: the text is empty.", None),
        },
        Err(error) => {
            let (kind, offset) = (error.kind(), error.range().start.min(text.len()));
            let is_curly =
                text.get(offset..).is_some_and(|it| it.starts_with(['“', '”', '‘', '’']));
            let hint = if is_curly { " JSON needs straight quotes, not curly ones." } else { "" };
            let is_several = matches!(kind, ParseErrorKind::MultipleRootJsonValues);
            broken(
                offset,
                &format!("{kind}.{hint}"),
                is_several.then_some(Mishap::SeveralQuestions),
            )
        }
    };
    let comment = swallowing_comment(text).filter(|&comment| is_sound_up_to(text, comment));
    Err(comment.map_or(fault, |comment| broken(comment, SWALLOWED, Some(Mishap::Stripped))))
}

/// The text of a JSON string.
pub(crate) fn string(json: &str) -> Option<String> {
    Some(parse(json).ok()?.as_string_lit()?.value.to_string())
}

/// Where a `//` comment starts, in a text of one line.
fn swallowing_comment(text: &str) -> Option<usize> {
    let (mut quoted, mut escaped) = (false, false);
    let opens_comment = |pair: &[u8]| {
        quoted ^= pair[0] == b'"' && !escaped;
        escaped = pair[0] == b'\\' && !escaped;
        !quoted && pair == b"//"
    };
    if text.contains('\n') { None } else { text.as_bytes().windows(2).position(opens_comment) }
}

/// Whether the only fault of the text before `end` is that it stops short.
fn is_sound_up_to(text: &str, end: usize) -> bool {
    use ParseErrorKind::{ExpectedObjectValue, UnterminatedArray, UnterminatedObject};
    match jsonc_parser::parse_to_ast(&text[..end], &CollectOptions::default(), &JSONC) {
        Ok(_) => true,
        Err(error) => {
            matches!(error.kind(), UnterminatedArray | UnterminatedObject | ExpectedObjectValue)
                || error.range().end >= text[..end].trim_end().len()
        }
    }
}
