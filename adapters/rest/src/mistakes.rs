//! Bodies that a tool or a shell has spoiled on the way. A reader would blame their first letter.

use checkmate_documents::problem::Problem;
use checkmate_readers::EXTENSIONS;
use poem::http::{HeaderMap, header};

const SEND_THE_FILE: &str = "With curl, write `--data-binary @file`.";
const LONGEST_PATH: usize = 1024;

/// Refuses a body that its sender has compressed.
pub(crate) fn encoding(headers: &HeaderMap) -> Result<(), Problem> {
    let lines = headers.get_all(header::CONTENT_ENCODING).into_iter();
    let mut codings = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
    let is_plain = |coding: &[u8]| coding.is_empty() || coding.eq_ignore_ascii_case(b"identity");
    let Some(coding) = codings.find(|coding| !is_plain(coding.trim_ascii())) else { return Ok(()) };
    let coding = String::from_utf8_lossy(&coding[..coding.len().min(40)]);
    Err(Problem::unsupported_media_type(format!(
        "The `Content-Encoding` {:?} is not supported. Send the document uncompressed, and without \
         that header. {SEND_THE_FILE}",
        coding.trim()
    )))
}

/// Refuses a body that is not the document, but a form of it, its file's name or a quotation of it.
pub(crate) fn wrapping(headers: &HeaderMap, body: &[u8]) -> Result<(), Problem> {
    let body = body.trim_ascii();
    let has_type = |wanted: &str| {
        let found = headers.get(header::CONTENT_TYPE).map(|value| value.as_bytes());
        let start = found.and_then(|found| found.get(..wanted.len()));
        start.is_some_and(|start| start.eq_ignore_ascii_case(wanted.as_bytes()))
    };
    let form = |cause| {
        let detail = format!("The body is {cause}. Send the document itself. {SEND_THE_FILE}");
        Err(Problem::unsupported_media_type(detail))
    };
    let malformed = |cause| Err(Problem::malformed_request(format!("{cause} {SEND_THE_FILE}")));
    match body {
        b"[object Object]" => Err(Problem::malformed_request(
            "The body is the text `[object Object]`: pass the object through `JSON.stringify`.",
        )),
        [b'{' | b'[', ..] => match first_key(body) {
            [b'\\', b'"', ..] => malformed(
                "The JSON has a backslash before each quote, which this shell did not need. Put it \
                 in a file.",
            ),
            key if has_lost_its_quotes(key) => malformed(
                "The JSON has no double quotes. PowerShell and other shells remove them from an \
                 argument, so put it in a file.",
            ),
            _ => Ok(()),
        },
        [b'-', b'-', ..] if has_type("multipart/") || has_disposition(body) => {
            form("a multipart form, as `curl -F` sends")
        }
        [b'%', b'7' | b'5', b'B' | b'b', ..] if !body.contains(&b'\n') => {
            form("percent-encoded, as `--data-urlencode` sends")
        }
        [b'\'', b'{' | b'[', ..] => malformed(
            "The body starts with a single quote, which Windows' command prompt passes on. Put the \
             document in a file.",
        ),
        [b'"', b'{' | b'[', ..] => Err(Problem::malformed_request(
            "The body is a JSON string that holds the document, so it was encoded twice. Send the \
             document itself.",
        )),
        _ if starts_with_field(body) && has_type("application/x-www-form-urlencoded") => {
            form("a form of `name=value` fields")
        }
        _ if is_file_name(body) => {
            malformed("The body is the name of a file, and not what the file holds.")
        }
        _ => Ok(()),
    }
}

/// The text from the first key of an object, or of an array's first object.
fn first_key(json: &[u8]) -> &[u8] {
    let object = json.strip_prefix(b"[").unwrap_or(json).trim_ascii_start();
    object.strip_prefix(b"{").unwrap_or_default().trim_ascii_start()
}

/// As `fen: 8/8/8}`. A game that opens with such a comment has moves after its first brace.
fn has_lost_its_quotes(from_key: &[u8]) -> bool {
    let ends_values =
        |after: &[u8]| matches!(after.trim_ascii_start(), [] | [b',' | b']' | b'{', ..]);
    after_name(from_key).is_some_and(|rest| rest.starts_with(b":"))
        && !from_key.iter().any(|byte| matches!(byte, b'"' | b'\''))
        && from_key.split(|&byte| byte == b'}').skip(1).all(ends_values)
}

fn starts_with_field(body: &[u8]) -> bool {
    after_name(body).is_some_and(|rest| rest.starts_with(b"="))
}

/// What follows a name of three letters or more. The move `e8=Q` starts with a shorter one.
fn after_name(text: &[u8]) -> Option<&[u8]> {
    let length =
        text.iter().take_while(|&&byte| byte.is_ascii_alphabetic() || byte == b'_').count();
    (length >= 3).then(|| &text[length..])
}

/// A line with a semicolon or a brace may be a position or a game that names its source.
fn is_file_name(body: &[u8]) -> bool {
    let ending = || body.rsplit(|&byte| byte == b'.').next().filter(|it| it.len() < body.len());
    let is_known =
        |ending: &[u8]| EXTENSIONS.iter().any(|it| ending.eq_ignore_ascii_case(it.as_bytes()));
    let is_path = || {
        let first_word = body.split(|&byte| byte == b' ').next().unwrap_or_default();
        let is_fen =
            first_word.iter().filter(|&&byte| byte == b'/').count() >= 7 && first_word != body;
        !is_fen && !body.iter().any(|byte| b"\r\n;{".contains(byte))
    };
    body.len() <= LONGEST_PATH
        && (body.starts_with(b"@") || ending().is_some_and(is_known))
        && is_path()
}

/// Whether the second line is that of a form's part, as when `-F` is given with a type of JSON.
fn has_disposition(body: &[u8]) -> bool {
    let second = body.split(|&byte| byte == b'\n').nth(1).unwrap_or_default();
    second.get(..20).is_some_and(|name| name.eq_ignore_ascii_case(b"Content-Disposition:"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_document_that_only_resembles_a_mistake_passes() {
        let form = "application/x-www-form-urlencoded".parse().unwrap();
        let headers = HeaderMap::from_iter([(header::CONTENT_TYPE, form)]);
        for body in [
            "",
            "{}",
            "[]",
            r#"{fen: "8/8/8/8/8/8/8/8"}"#,
            "{note: a gambit} 1. e4 e5 2. f4 {risky}",
            "1. e4 e5 ; from club.pgn",
            "%5B is a comment\n1. e4",
            "-- e5",
            "e8=Q",
            "k7/8/8/8/8/8/8/7K w - - id boards.fen",
            "\"fen\",\"id\"\nk7/8/8/8/8/8/8/7K,a.json",
        ] {
            assert_eq!(wrapping(&headers, body.as_bytes()), Ok(()), "{body}");
        }
    }
}
