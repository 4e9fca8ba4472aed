//! JSON with comments and trailing commas, and what to tell somebody whose JSON is broken.

use jsonc_parser::ast::Value;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions};

use super::TextPosition;
use checkmate_documents::problem::Problem;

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

pub(super) const SWALLOWED: &str = "A comment runs to the end of the text, which has no line ends. \
    `curl -d @file` strips them: use `--data-binary @file`.";

/// `text` begins at `start` of its file.
pub(super) fn parse(text: &str, start: TextPosition) -> Result<Value<'_>, Problem> {
    let (at, cause) = match jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &JSONC) {
        Ok(parsed) => match parsed.value {
            Some(value) => return Ok(value),
            None => (0, "There is no board here: the text is empty.".to_owned()),
        },
        Err(error) => {
            (error.range().start.min(text.len()), describe(error.kind(), text, error.range().start))
        }
    };
    let (at, cause) = swallowing_comment(text)
        .filter(|&comment| is_sound_up_to(text, comment))
        .map_or((at, cause), |comment| (comment, SWALLOWED.to_owned()));
    Err(start.after(&text.as_bytes()[..at]).malformed(cause))
}

fn describe(kind: &ParseErrorKind, text: &str, at: usize) -> String {
    let advice = match kind {
        ParseErrorKind::MultipleRootJsonValues => {
            " Several boards go to /checkmate/detector/batch."
        }
        _ if text.get(at..).is_some_and(|rest| rest.starts_with(['“', '”', '‘', '’'])) => {
            " JSON needs straight quotes, not curly ones."
        }
        _ if text.starts_with('@') => {
            " This looks like a file's name: curl reads a file only with `-d @file` or `--data-binary @file`."
        }
        _ if text.trim_start().starts_with(|c: char| c.is_ascii_alphanumeric()) => {
            " A board is a JSON object; a FEN goes in {\"fen\": \"...\"}."
        }
        _ => "",
    };
    format!("{kind}.{advice}")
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
