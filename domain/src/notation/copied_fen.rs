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
    let (form, has_pockets) = (state.form().of::<V>(), state.pockets().is_some());
    let variant = Expected { form, goes_by: goes_by::<V>, has_pockets };
    if text.len() > MAX_COPIED_BYTES {
        Ok(text.into())
    } else {
        unwrap(text, variant).map(Cow::Owned)
    }
}

/// The variant that a FEN is expected to be of. As a value, it has the code below compiled once.
#[derive(Clone, Copy)]
struct Expected {
    form: &'static Form,
    goes_by: fn(&str) -> bool,
    has_pockets: bool,
}

fn unwrap(text: &str, variant: Expected) -> Result<String, FenError> {
    let mut text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    for _ in 0..MOST_WRAPPINGS {
        text = without_brackets(text).or_else(|| without_label(text)).map_or(text, str::trim);
    }
    let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    let is_link =
        word.contains("://") || word.split_once('/').is_some_and(|(host, _)| is_host(host));
    Ok(match word {
        // A browser shows a link's spaces as they are.
        _ if is_link && rest.contains('&') => from_link(text, variant)?,
        _ if is_link => from_link(word, variant)? + rest,
        _ if word.contains(['%', '+', '_']) && decoded(word).contains('/') => decoded(word) + rest,
        _ if word.eq_ignore_ascii_case("startpos") => format!("{}{rest}", variant.form.start),
        _ => text.to_owned(),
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

/// The FEN in a link's path, or in one of its parameters.
fn from_link(link: &str, variant: Expected) -> Result<String, FenError> {
    let fault = |problem: String| FenError::new("link", problem);
    let check_variant = |name: &str| match name {
        _ if name.is_empty() || (variant.goes_by)(name) || goes_by::<Standard>(name) => Ok(()),
        _ if variant.form.goes_by(name) => Ok(()),
        _ => Err(fault(format!("names the variant {name:.40}, and this is {}", variant.form.name))),
    };
    let mut fens = Vec::new();
    for part in link.split(['?', '&', '#']) {
        let (key, value) = part.split_once('=').unwrap_or(("", part));
        match key.to_ascii_lowercase().as_str() {
            "variant" => check_variant(&decoded(value))?,
            "moves" | "pgn" if !value.is_empty() => {
                return Err(fault("has moves too. Give the FEN that they lead to".into()));
            }
            "fen" => fens.push(decoded(value)),
            _ => {
                let value = decoded(value);
                let steps: Vec<&str> = value.trim_end_matches('/').split('/').collect();
                let Some(first_rank) = first_rank(&steps, variant.has_pockets) else { continue };
                // Lichess names a variant between its page and the FEN.
                if let [.., "analysis" | "editor", name] = steps[..first_rank] {
                    check_variant(name)?;
                }
                fens.push(steps[first_rank..].join("/"));
            }
        }
    }
    match <[String; 1]>::try_from(fens) {
        Ok([fen]) => Ok(fen),
        Err(fens) if fens.is_empty() => Err(fault("holds no position. Copy the FEN itself".into())),
        Err(_) => Err(fault("holds several positions".into())),
    }
}

/// Where the FEN begins among the steps of a path. Lichess gives pockets as a ninth rank.
fn first_rank(steps: &[&str], has_pockets: bool) -> Option<usize> {
    let is_rank = |step: &str| {
        let squares = |symbol: char| symbol.to_digit(10).unwrap_or(u32::from(symbol != '~'));
        step.chars().map(squares).sum::<u32>() == 8 && !matches!(step, "analysis" | "standard")
    };
    let ninth = steps.len().checked_sub(9);
    let ninth = ninth.filter(|&first| has_pockets && is_rank(steps[first]));
    ninth.or(steps.len().checked_sub(8))
}

/// A part of a link, with real spaces. Beside other spaces a `+` is itself, as in a count of checks.
fn decoded(text: &str) -> String {
    let has_spaces = text.contains(['_', ' ']) || text.contains("%20");
    let text = if has_spaces { text.to_owned() } else { text.replace('+', " ") };
    percent_decode_str(&text).decode_utf8_lossy().replace('_', " ")
}
