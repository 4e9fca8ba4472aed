//! Piece letters in other languages (appendix C.3).

use std::fmt;
use std::str::FromStr;

use crate::{AnyGame, IllegalMove, IllegalReason, MAX_MOVE_BYTES, Setup};

/// The language of a move's piece letters. It parses from, and displays as, a code such as `de`.
///
/// ```
/// use checkmate_domain::Language;
///
/// let german: Language = "de".parse()?;
/// assert_eq!(german.to_english("Sxf7+")?, "Nxf7+");
/// assert!(german.to_english("Nxf7+").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Language(u8);

/// Each code with its letters for king, queen, rook, bishop and knight. English is first.
const LANGUAGES: [(&str, [&str; 5]); 11] = [
    ("en", ENGLISH),
    ("de", ["K", "D", "T", "L", "S"]),
    ("fr", ["R", "D", "T", "F", "C"]),
    ("es", ["R", "D", "T", "A", "C"]),
    ("it", ["R", "D", "T", "A", "C"]),
    ("nl", ["K", "D", "T", "L", "P"]),
    ("pt", ["R", "D", "T", "B", "C"]),
    ("pl", ["K", "H", "W", "G", "S"]),
    ("cs", ["K", "D", "V", "S", "J"]),
    ("sv", ["K", "D", "T", "L", "S"]),
    ("ru", ["Кр", "Ф", "Л", "С", "К"]),
];

const ENGLISH: [&str; 5] = ["K", "Q", "R", "B", "N"];

impl Language {
    /// The default.
    pub const ENGLISH: Self = Self(0);

    /// English as composers write it, with `S` for the knight. `N` is still read.
    const COMPOSERS: Self = Self(LANGUAGES.len() as u8);

    /// The letters of the moves that go with `fen`: where it has `S` for the knight, so may they.
    #[must_use]
    pub fn for_fen(self, fen: &str) -> Self {
        let has_springer = || fen.split_whitespace().next().is_some_and(<Setup>::has_springer);
        if self == Self::ENGLISH && has_springer() { Self::COMPOSERS } else { self }
    }

    /// As [`for_fen`](Self::for_fen), unless `S` is a piece of its own in `game`, which `fen` began.
    #[must_use]
    pub fn beside(self, fen: &str, game: &dyn AnyGame) -> Self {
        let found = self.for_fen(fen);
        if found != self && self.for_fen(&game.start_fen()) == self { found } else { self }
    }

    /// Every language, English first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..LANGUAGES.len() as u8).map(Self)
    }

    /// Every language but English.
    pub(crate) fn others() -> impl Iterator<Item = Self> {
        Self::all().skip(1)
    }

    /// Whether `letter` names a piece in a language besides English, and none in English.
    pub(crate) fn is_foreign_piece(letter: u8) -> bool {
        let names = |letters: [&str; 5]| letters.iter().any(|name| name.as_bytes() == [letter]);
        !names(ENGLISH) && Self::others().any(|language| names(language.letters()))
    }

    /// The move `text` with English letters. UCI, figurines and what is no move pass as they are.
    ///
    /// An English letter that this language lacks is refused: the text is then in another language
    /// than was said, and its other letters cannot be trusted.
    pub fn to_english(self, text: &str) -> Result<String, IllegalMove> {
        if self == Self::ENGLISH || text.len() > MAX_MOVE_BYTES {
            return Ok(text.to_owned());
        }
        if self == Self::COMPOSERS {
            return Ok(text.replace('S', "N"));
        }
        let plain = if self.code() == "ru" { without_lookalikes(text) } else { text.to_owned() };
        let Some(target) = plain.as_bytes().windows(2).rposition(is_square) else {
            return Ok(plain);
        };
        let (before, (square, after)) = (&plain[..target], plain[target..].split_at(2));
        let mover = before.trim_start_matches(|c: char| c.is_ascii_digit() || ". …".contains(c));
        let number = &before[..before.len() - mover.len()];
        let mover = self.mover(mover, square).ok_or_else(|| self.refuse(text))?;
        Ok(format!("{number}{mover}{square}{}", self.promotion(after)))
    }

    /// What stands before the target `square`, in English.
    fn mover(self, text: &str, square: &str) -> Option<String> {
        let starts_with_file = text.starts_with(|c| matches!(c, 'a'..='h'));
        let starts_with_square = text.as_bytes().get(..2).is_some_and(is_square);
        if starts_with_square && (starts_with_file || square.starts_with(char::is_uppercase)) {
            return Some(text.to_owned());
        }
        if starts_with_file {
            // The reader would take a `b` for a bishop where no pawn fits.
            let is_pawn = text.starts_with('b') && !self.letters().contains(&"B");
            return Some(if is_pawn { format!("P{text}") } else { text.to_owned() });
        }
        match self.piece(text) {
            Some((english, rest)) => Some(format!("{english}{rest}")),
            None => Self::ENGLISH.piece(text).is_none().then(|| text.to_owned()),
        }
    }

    /// What follows the target square, in English.
    fn promotion(self, text: &str) -> String {
        let letter = text.trim_start_matches(['=', '(', '/', ' ']);
        let is_uci = letter.starts_with(['q', 'r', 'b', 'n']);
        match self.piece(letter) {
            Some((english, rest)) if !is_uci && !rest.starts_with(char::is_alphabetic) => {
                format!("{}{english}{rest}", &text[..text.len() - letter.len()])
            }
            _ => text.to_owned(),
        }
    }

    /// The English letter of the piece that `text` begins with, in either case, and the rest.
    fn piece(self, text: &str) -> Option<(&'static str, &str)> {
        self.letters().into_iter().zip(ENGLISH).find_map(|(name, english)| {
            let (start, rest) = text.split_at_checked(name.len())?;
            let is_named =
                start.chars().flat_map(char::to_lowercase).eq(name.to_lowercase().chars());
            is_named.then_some((english, rest))
        })
    }

    fn refuse(self, text: &str) -> IllegalMove {
        let [king, queen, rook, bishop, knight] = self.letters();
        let message = format!(
            "{text:?} is not a move in the language {self}, whose piece letters are {king} (king), \
             {queen} (queen), {rook} (rook), {bishop} (bishop) and {knight} (knight)."
        );
        IllegalMove::new(IllegalReason::Unreadable, message)
            .with_advice(&format!("It was read with --language {self}."))
    }

    fn code(self) -> &'static str {
        self.entry().0
    }

    fn letters(self) -> [&'static str; 5] {
        self.entry().1
    }

    fn entry(self) -> (&'static str, [&'static str; 5]) {
        *LANGUAGES.get(usize::from(self.0)).unwrap_or(&LANGUAGES[0])
    }
}

fn is_square(pair: &[u8]) -> bool {
    matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8'])
}

/// Russian scores mix the two alphabets wherever their letters look alike.
fn without_lookalikes(text: &str) -> String {
    let symbols = text.char_indices().map(|(at, symbol)| match symbol {
        'а' => 'a',
        'с' => 'c',
        'е' => 'e',
        'х' => 'x',
        'О' => 'O',
        'K' => 'К',
        'p' if text[..at].ends_with(['K', 'К']) => 'р',
        'C' if !text[at + 1..].starts_with(|c: char| c.is_ascii_digit()) => 'С',
        other => other,
    });
    symbols.collect()
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

impl FromStr for Language {
    type Err = UnknownLanguage;

    fn from_str(code: &str) -> Result<Self, UnknownLanguage> {
        let found = LANGUAGES.iter().position(|(known, _)| known.eq_ignore_ascii_case(code.trim()));
        found.map(|index| Self(index as u8)).ok_or(UnknownLanguage)
    }
}

/// No [`Language`] has the code that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownLanguage;

impl fmt::Display for UnknownLanguage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The languages are {}.", LANGUAGES.map(|(code, _)| code).join(", "))
    }
}

impl std::error::Error for UnknownLanguage {}
