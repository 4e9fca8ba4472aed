//! Players' names, however they are written: `Anand,V`, `Anand, V` and `V Anand` are one.
//!
//! ```
//! use checkmate_analysis::names::Name;
//!
//! let typed = Name::new("V Anand");
//! assert!(typed.is_in("ANAND, Viswanathan") && !typed.is_in("Anand, David"));
//! assert!(typed.is("Anand,V") && !typed.is("Anand, Viswanathan"));
//! ```

mod plain;

use std::cmp::Reverse;

pub use self::plain::plain;

/// A file that cuts a first name short keeps at most so many letters, as in `Nakamura,Hi`.
pub(crate) const ABBREVIATION_LETTERS: usize = 2;

/// A name, or a part of one, as someone typed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    /// In their plain spelling, the longest first.
    words: Vec<String>,
    /// The words in the order in which they were typed, with nothing between them.
    joined: String,
    /// The letters of each word, as [`letters`] gives them.
    letters: Vec<u64>,
    /// The same with its umlauts written out, if it has any.
    written_out: Option<Box<Name>>,
}

impl Name {
    /// The name that `text` spells.
    pub fn new(text: &str) -> Self {
        let mut words = words(text);
        let joined = words.concat();
        words.sort_unstable_by(|a, b| (Reverse(a.len()), a).cmp(&(Reverse(b.len()), b)));
        let written_out = umlauts_written_out(text).map(|it| Box::new(Self::new(&it)));
        Self {
            letters: words.iter().map(|word| letters(word)).collect(),
            words,
            joined,
            written_out,
        }
    }

    /// Whether `written` is this name, but for letter case, accents, punctuation and order.
    pub fn is(&self, written: &str) -> bool {
        self.in_any_spelling(written, Self::has_same_words)
    }

    /// Whether `written` holds this name. A lone word may be any part of it. Several must each begin a
    /// word, in any order, and an initial in `written` stands for any word that it begins.
    pub fn is_in(&self, written: &str) -> bool {
        self.in_any_spelling(written, Self::has_words_in)
    }

    /// `Müller` is also `Mueller`.
    fn in_any_spelling(&self, written: &str, test: fn(&Self, &str) -> bool) -> bool {
        test(self, written)
            || self.written_out.as_ref().is_some_and(|it| test(it, written))
            || umlauts_written_out(written).is_some_and(|it| test(self, &it))
    }

    fn has_same_words(&self, written: &str) -> bool {
        self.may_be_in(written) && {
            let other = Self::new(written);
            other.words == self.words || other.joined == self.joined
        }
    }

    fn has_words_in(&self, written: &str) -> bool {
        if !self.may_be_in(written) {
            return false;
        }
        let (mut left, mut whole_words) = (words(written), 0);
        let is_one_word = self.words.len() == 1;
        if (0..left.len()).any(|at| left[at..].concat().starts_with(&self.joined)) {
            return true;
        }
        let mut abbreviated = Vec::new();
        for word in &self.words {
            let found = (left.iter().position(|it| it == word))
                .or_else(|| left.iter().position(|it| it.starts_with(word)))
                .or_else(|| left.iter().position(|it| is_one_word && it.contains(word)));
            match found {
                Some(at) => {
                    whole_words += usize::from(left[at] == *word && !is_abbreviation(word));
                    left[at] = left[at].replacen(word, "", 1);
                }
                None => abbreviated.push(word),
            }
        }
        abbreviated.into_iter().all(|word| {
            let stands_for = |it: &String| is_abbreviation(it) && word.starts_with(it);
            let found = left.iter().position(stands_for).filter(|_| whole_words > 0);
            found.map(|at| left.swap_remove(at)).is_some()
        })
    }

    /// A quick test that most other names fail: they lack a letter of each of its long words.
    fn may_be_in(&self, written: &str) -> bool {
        let found = letters(written);
        let mut words = self.words.iter().zip(&self.letters).enumerate();
        let is_there = |(place, (word, letters)): (usize, (&String, &u64))| {
            (place == 0 || !is_abbreviation(word)) && letters & !found == 0
        };
        !written.is_ascii() || words.any(is_there)
    }
}

/// The words of a name in their plain spelling. A name with no letter or digit is one word.
pub(crate) fn words(name: &str) -> Vec<String> {
    let plain = plain(name);
    let words = plain.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = Vec::from_iter(words.map(str::to_owned));
    if words.is_empty() { vec![plain] } else { words }
}

/// A keyword without its letter case, spaces and punctuation.
pub fn bare(text: &str) -> String {
    text.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "")
}

pub(crate) fn is_abbreviation(word: &str) -> bool {
    (1..=ABBREVIATION_LETTERS).contains(&word.chars().count())
        && word.chars().all(char::is_lowercase)
}

fn umlauts_written_out(name: &str) -> Option<String> {
    const UMLAUTS: [(&str, &str); 3] = [("ä", "ae"), ("ö", "oe"), ("ü", "ue")];
    let name = (!name.is_ascii()).then(|| name.to_lowercase())?;
    let long = UMLAUTS.iter().fold(name.clone(), |it, (umlaut, pair)| it.replace(umlaut, pair));
    (long != name).then_some(long)
}

/// A bit for each byte, which is the same for both cases of an ASCII letter.
fn letters(text: &str) -> u64 {
    text.bytes().fold(0, |all, byte| all | 1 << (byte & 31))
}

#[cfg(test)]
mod tests {
    use super::Name;

    #[test]
    fn a_name_is_found_however_it_is_written() {
        for (typed, written, is_in, is_exact) in [
            ("Anand,V", "V Anand", true, true),
            ("anand, v.", "ANAND,V", true, true),
            ("V Anand", "Anand, Viswanathan", true, false),
            ("Viswanathan Anand", "Anand,V", true, false),
            ("Hikaru Nakamura", "Nakamura,Hi", true, false),
            ("Hans Nakamura", "Nakamura,Hi", false, false),
            ("V Anand", "Gaurav Anand", false, false),
            ("Viswanathan", "Anand,V", false, false),
            ("Li Chao", "Li, C", false, false),
            ("Anna Smith", "Smith", false, false),
            ("ann", "Loewenthal, Johann", true, false),
            ("nandv", "Anand,V", false, false),
            ("reti", "Réti, Richard", true, false),
            ("Richard Réti", "Reti,  Richard ", true, true),
            ("okelly", "O'Kelly", true, true),
            ("O’Kelly", "OKelly, A", true, false),
            ("vachier lagrave", "Vachier-Lagrave, Maxime", true, false),
            ("Wang Hao", "WangHao", true, true),
            ("Smith, Anna", "Smith, Hannah", false, false),
            ("So, Wesley", "Johnson, Wesley", false, false),
            ("Löwenthal", "Loewenthal", true, true),
            ("Mueller, K", "Müller, Karsten", true, false),
            ("lee lee", "Lee, Sam", false, false),
            ("карпов", "Карпов, Анатолий", true, false),
            ("皓", "王皓", true, false),
            ("?", "?", true, true),
            ("?", "Morphy", false, false),
        ] {
            let name = Name::new(typed);
            assert_eq!(
                (name.is_in(written), name.is(written)),
                (is_in, is_exact),
                "{typed} in {written}"
            );
        }
    }
}
