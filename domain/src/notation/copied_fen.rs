//! A FEN as people copy it: in a link, percent-encoded, with a label, in quotes or in a PGN tag.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::FenError;
use crate::Variant;
use crate::variants::{Form, Standard, goes_by};

/// The longest text that a FEN is looked for in.
const MAX_COPIED_BYTES: usize = 4 << 10;

/// A label, a link and quotes round both are as deep as real text goes.
const MOST_WRAPPINGS: usize = 4;

/// Only these: a label in free words, such as `Black to move:`, may change the question.
const LABELS: [&str; 6] = ["position fen", "position", "setboard", "x-fen", "fen", "epd"];

const BRACKETS: [(&str, &str); 8] = [
    ("[fen ", "]"),
    ("\"", "\""),
    ("'", "'"),
    ("`", "`"),
    ("“", "”"),
    ("„", "“"),
    ("‘", "’"),
    ("<", ">"),
];

/// `text` without the link, label, quotes or PGN tag round its FEN. What follows the FEN, such as
/// EPD operations, stays, and text that has no such wrapping is given back as it is.
///
/// It fails for a link that says more than a FEN can: moves, or another variant than `V`.
///
/// ```
/// use checkmate_domain::{bare_fen, variants::Standard};
///
/// let link = "https://lichess.org/analysis/7k/8/8/8/8/8/8/K7_b_-_-_0_1?color=white";
/// assert_eq!(bare_fen::<Standard>(link)?, "7k/8/8/8/8/8/8/K7 b - - 0 1");
/// # Ok::<(), checkmate_domain::FenError>(())
/// ```
pub fn bare_fen<V: Variant>(text: &str) -> Result<Cow<'_, str>, FenError> {
    bare_fen_of(V::default(), text)
}

/// As [`bare_fen`], for the form that `state` is of.
pub(super) fn bare_fen_of<V: Variant>(state: V, text: &str) -> Result<Cow<'_, str>, FenError> {
    unwrap(text, state.form().of::<V>(), goes_by::<V>)
}

/// It takes the variant as values, and so is compiled once.
fn unwrap<'a>(
    text: &'a str,
    form: &Form,
    goes_by: fn(&str) -> bool,
) -> Result<Cow<'a, str>, FenError> {
    if text.len() > MAX_COPIED_BYTES {
        return Ok(text.into());
    }
    let (fen, variant) = copied_fen(text)?;
    if let Some(name) = variant.filter(|name| !goes_by(name) && !form.goes_by(name)) {
        let problem = format!("names the variant {name:.40}, and this is {}", form.name);
        return Err(FenError::new("link", problem));
    }
    Ok(after(&fen, "startpos").map(|rest| [form.start, rest].concat()).unwrap_or(fen).into())
}

/// As [`bare_fen`], for a text whose variant is not known. It also gives the variant that a link
/// names, unless that is standard chess, and it leaves the word `startpos` as it is.
pub fn copied_fen(text: &str) -> Result<(String, Option<String>), FenError> {
    let mut text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    for _ in 0..MOST_WRAPPINGS {
        text = without_brackets(text).or_else(|| without_label(text)).map_or(text, str::trim);
    }
    let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    let is_link =
        word.contains("://") || word.split_once('/').is_some_and(|(host, _)| is_host(host));
    Ok(match word {
        // A browser shows a link's spaces as they are.
        _ if is_link && rest.contains('&') => from_link(text)?,
        _ if is_link => from_link(word).map(|(fen, variant)| (fen + rest, variant))?,
        _ if word.contains(['%', '+', '_']) && decoded(word).contains('/') => {
            (decoded(word) + rest, None)
        }
        _ => (text.to_owned(), None),
    })
}

fn is_host(text: &str) -> bool {
    text.contains(['.', ':'])
        && text.chars().all(|c| c.is_ascii_alphanumeric() || ".:-".contains(c))
}

fn without_brackets(text: &str) -> Option<&str> {
    BRACKETS.into_iter().find_map(|(open, close)| after(text, open)?.strip_suffix(close))
}

fn without_label(text: &str) -> Option<&str> {
    let is_separator = |c: char| c.is_whitespace() || c == ':' || c == '=';
    let mut rests = LABELS.into_iter().filter_map(|label| after(text, label));
    rests
        .find(|rest| rest.starts_with(is_separator))
        .map(|rest| rest.trim_start_matches(is_separator))
}

/// What follows `prefix`, in any letter case.
fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The FEN in a link's path or in one of its parameters, and the variant that the link names.
fn from_link(link: &str) -> Result<(String, Option<String>), FenError> {
    let fault = |problem: String| FenError::new("link", problem);
    let (mut fens, mut variants) = (Vec::new(), Vec::new());
    for part in link.split(['?', '&', '#']) {
        let (key, value) = part.split_once('=').unwrap_or(("", part));
        match key.to_ascii_lowercase().as_str() {
            "variant" => variants.push(decoded(value)),
            "moves" | "pgn" if !value.is_empty() => {
                return Err(fault("has moves too. Give the FEN that they lead to".into()));
            }
            // Its diagram alone would be solved as a direct mate.
            "stipulation" if decoded(value).trim_start_matches('#').parse::<u32>().is_err() => {
                return Err(fault("has a stipulation too. Give that apart from the FEN".into()));
            }
            "fen" => fens.push(decoded(value)),
            _ => {
                let value = decoded(value);
                let steps: Vec<&str> = value.trim_end_matches('/').split('/').collect();
                let Some(first_rank) = first_rank(&steps) else { continue };
                // Lichess names a variant between its page and the FEN.
                if let [.., "analysis" | "editor", name] = steps[..first_rank] {
                    variants.push(name.to_owned());
                }
                fens.push(steps[first_rank..].join("/"));
            }
        }
    }
    variants.retain(|name| !name.is_empty() && !goes_by::<Standard>(name));
    match <[String; 1]>::try_from(fens) {
        Ok([fen]) => Ok((fen, variants.pop())),
        Err(fens) if fens.is_empty() => Err(fault("holds no position. Copy the FEN itself".into())),
        Err(_) => Err(fault("holds several positions".into())),
    }
}

/// Where the FEN begins among the steps of a path. Lichess gives pockets as a ninth rank.
fn first_rank(steps: &[&str]) -> Option<usize> {
    let is_rank = |step: &str| {
        let squares = |symbol: char| symbol.to_digit(10).unwrap_or(u32::from(symbol != '~'));
        step.chars().map(squares).sum::<u32>() == 8
            && step.chars().all(|symbol| "kqrbnp12345678~".contains(symbol.to_ascii_lowercase()))
    };
    let ninth = steps.len().checked_sub(9).filter(|&first| is_rank(steps[first]));
    ninth.or(steps.len().checked_sub(8))
}

/// A part of a link, with real spaces. Beside other spaces a `+` is itself, as in a count of checks.
fn decoded(text: &str) -> String {
    let has_spaces = text.contains(['_', ' ']) || text.contains("%20");
    let text = if has_spaces { text.to_owned() } else { text.replace('+', " ") };
    percent_decode_str(&text).decode_utf8_lossy().replace('_', " ")
}
