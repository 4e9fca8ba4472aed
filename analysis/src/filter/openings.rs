//! Openings, chosen by code or by name.

use super::text::ends;
use crate::names::plain;
use crate::opening::Opening;

/// The words of a name that people leave out, as in `Sicilian Najdorf`.
const USUAL_WORDS: [&str; 5] = [" defense", " opening", " variation", " game", " attack"];

#[derive(Clone, Debug)]
pub(super) enum OpeningChoice {
    /// From one code to another, with both.
    Codes(String, String),
    Name(String),
}

impl OpeningChoice {
    pub fn read(text: &str) -> Result<Self, String> {
        let (first, last) = ends(text).unwrap_or((text, text));
        let is_meant_as_code = |end: &str| matches!(end.as_bytes(), [] | [_, b'0'..=b'9', ..]);
        let choice = match (code(first, "A00"), code(last, "E99")) {
            _ if spelling(text).is_empty() => None,
            (Some(first), Some(last)) => (first <= last).then_some(Self::Codes(first, last)),
            _ if is_meant_as_code(first) && is_meant_as_code(last) => None,
            _ => Some(Self::Name(spelling(text))),
        };
        choice.ok_or_else(|| {
            "Write a part of an opening's name, such as Najdorf, or ECO codes from A00 to E99, such \
             as B90 or B20-B99."
                .to_owned()
        })
    }

    pub fn takes(&self, opening: Opening) -> bool {
        match self {
            Self::Codes(first, last) => (&**first..=&**last).contains(&opening.eco),
            Self::Name(wanted) => {
                let name = spelling(opening.name);
                let shortened =
                    || USUAL_WORDS.iter().fold(name.clone(), |it, word| it.replace(word, ""));
                name.contains(wanted) || shortened().contains(wanted)
            }
        }
    }
}

/// A code, or the start of one, which `bound` completes: `B2` is `B20` or `B29`.
fn code(text: &str, bound: &str) -> Option<String> {
    let code = text.to_ascii_uppercase() + bound.get(text.len()..)?;
    matches!(code.as_bytes(), [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9']).then_some(code)
}

/// Without punctuation, in the table's American spelling, and with `Gruenfeld` as `Grünfeld`.
fn spelling(name: &str) -> String {
    let name =
        plain(name).replace('\'', "").replace("defence", "defense").replace("centre", "center");
    let words = name.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    Vec::from_iter(words).join(" ").replace("ue", "u").replace("ae", "a").replace("oe", "o")
}
