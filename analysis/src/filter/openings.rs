//! Openings, chosen by code or by name.

use super::text::ends;
use crate::names::plain;
use crate::opening::Opening;

/// The words of a name that people leave out, as in `Sicilian Najdorf`.
const USUAL_WORDS: [&str; 5] = [" defense", " opening", " variation", " game", " attack"];

/// Other names that players use, with the table's.
const OTHER_NAMES: [(&str, &str); 12] = [
    ("spanish", "Ruy Lopez"),
    ("petroff", "Petrov"),
    ("russian", "Petrov"),
    ("qgd", "Queen's Gambit Declined"),
    ("qga", "Queen's Gambit Accepted"),
    ("kid", "King's Indian Defense"),
    ("kia", "King's Indian Attack"),
    ("qid", "Queen's Indian Defense"),
    ("volga", "Benko"),
    ("center counter", "Scandinavian"),
    ("birds", "Bird"),
    ("sveshnikov", "Lasker-Pelikan"),
];

#[derive(Clone, Debug)]
pub(super) enum OpeningChoice {
    /// From one code to another, with both.
    Codes(String, String),
    /// Any of these names, each with no spaces.
    Names(Vec<String>),
}

impl OpeningChoice {
    pub fn read(text: &str) -> Result<Self, String> {
        let (first, last) = ends(text).unwrap_or((text, text));
        let is_meant_as_code = |end: &str| matches!(end.as_bytes(), [] | [_, b'0'..=b'9', ..]);
        let choice = match (code(first, "A00"), code(last, "E99")) {
            _ if spelling(text).is_empty() => None,
            (Some(first), Some(last)) => (first <= last).then_some(Self::Codes(first, last)),
            _ if is_meant_as_code(first) && is_meant_as_code(last) => None,
            _ => Some(Self::named(&spelling(text))),
        };
        choice.ok_or_else(|| {
            "Write a part of an opening's name, such as Najdorf, or ECO codes from A00 to E99, such \
             as B90 or B20-B99."
                .to_owned()
        })
    }

    fn named(name: &str) -> Self {
        let bare = without_usual_words(name);
        let others = OTHER_NAMES.iter().filter(|it| it.0 == bare).map(|it| spelling(it.1));
        Self::Names(others.chain([name.to_owned()]).map(|it| it.replace(' ', "")).collect())
    }

    pub fn takes(&self, opening: Opening) -> bool {
        match self {
            Self::Codes(first, last) => (&**first..=&**last).contains(&opening.eco),
            Self::Names(names) => {
                let name = spelling(opening.name);
                let holds = |name: &str| names.iter().any(|wanted| has_words(name, wanted));
                holds(&name) || holds(&without_usual_words(&name))
            }
        }
    }
}

fn without_usual_words(name: &str) -> String {
    USUAL_WORDS.iter().fold(name.to_owned(), |it, word| it.replace(word, ""))
}

/// Whether some words of `name` in a row spell `wanted`, perhaps with the `s` of `Petrov's`.
fn has_words(name: &str, wanted: &str) -> bool {
    let words = Vec::from_iter(name.split(' '));
    (0..words.len()).any(|first| {
        let mut rest = wanted;
        for word in &words[first..] {
            if rest == *word || word.strip_suffix('s') == Some(rest) {
                return true;
            }
            let after = || rest.strip_prefix(word.strip_suffix('s')?);
            let Some(after) = rest.strip_prefix(word).or_else(after) else { break };
            rest = after;
        }
        false
    })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_by_whole_words_and_by_its_other_names() {
        for (typed, name, is_taken) in [
            ("Slav", "Semi-Slav Defense", true),
            ("Slav", "French Defense: Steinitz Variation, Boleslavsky Variation", false),
            ("Open", "English Opening", false),
            ("Carokann", "Caro-Kann Defense", true),
            ("Spanish Game", "Ruy Lopez: Closed", true),
            ("Petroff Defence", "Petrov's Defense", true),
            ("Petrov Defence", "Petrov's Defense", true),
            ("QGD", "Queen's Gambit Declined: Exchange Variation", true),
            ("Sicilian Najdorf", "Sicilian Defense: Najdorf Variation", true),
        ] {
            let choice = OpeningChoice::read(typed).unwrap();
            assert_eq!(choice.takes(Opening { eco: "A00", name }), is_taken, "{typed}");
        }
    }
}
