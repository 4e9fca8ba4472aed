//! Finding games without their ids.

use std::fmt;
use std::str::FromStr;

use async_trait::async_trait;
use unicode_normalization::UnicodeNormalization;

use super::{StoreError, StoreResult};

/// An index of the games, which a store keeps up as it appends. Only a game's log is the truth.
#[async_trait]
pub trait Catalogue: Send + Sync {
    /// Up to `limit` games of `section`, newest first, from just after `after`. The cost depends on
    /// `limit`, and not on the number of games.
    async fn find(
        &self,
        section: &Section,
        after: Option<&SortKey>,
        limit: usize,
    ) -> StoreResult<Vec<SortKey>>;

    /// Mends an entry that [`find`](Self::find) gave, and that the game's log does not bear out.
    async fn correct(&self, section: &Section, sort_key: &SortKey) -> StoreResult<()>;

    /// Completes an upgrade: enters the games of format 1, which had no catalogue, and gives those
    /// of format 2 their [`search_key`]s. It has no deadline, goes on from where an earlier call was
    /// dropped, and is cheap once it is done.
    async fn catch_up(&self) -> StoreResult<()>;
}

/// A part of the catalogue that one scan of one index can read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Section {
    /// The listed games, or else the private ones.
    pub is_listed: bool,
    /// The games that are over, or else those in play.
    pub is_over: bool,
    /// Only games in which either player's name has this [`search_key`].
    pub player: Option<String>,
    /// Only games whose `Event` tag has this [`search_key`].
    pub event: Option<String>,
}

/// In characters. It is short enough for any database's index.
const LONGEST_KEY: usize = 255;

/// A name as it is indexed: in lower case, as a plain keyboard types it. Latin and Greek letters
/// lose their accents. Other scripts keep their marks, which make other letters there.
///
/// Keys are stored, so any change here needs a new format of the games.
pub fn search_key(name: &str) -> String {
    // `´` would decompose into a space and an accent.
    let lower = name.to_lowercase().replace('´', "'");
    let mut plain = String::new();
    // A decomposition can hold capitals, as that of `№` does.
    for letter in lower.nfkd().flat_map(char::to_lowercase) {
        // Cyrillic is the first script after Latin and Greek.
        let is_accent = matches!(letter, '\u{300}'..='\u{36f}') && plain.ends_with(|it| it < 'Ѐ');
        match plain_spelling(letter) {
            Some(spelling) => plain.push_str(spelling),
            None if is_accent => {}
            None => plain.push(letter),
        }
    }
    let words = Vec::from_iter(plain.split_whitespace()).join(" ");
    // The empty key is that of a seat with no name.
    if words.is_empty() { format_2_key(name) } else { words.nfc().take(LONGEST_KEY).collect() }
}

/// What is typed for a character that Unicode does not decompose.
fn plain_spelling(letter: char) -> Option<&'static str> {
    Some(match letter {
        'æ' => "ae",
        'đ' | 'ð' => "d",
        'ə' | 'ǝ' => "e",
        'ħ' => "h",
        'ı' => "i",
        'ł' => "l",
        'ŋ' => "n",
        'ø' => "o",
        'œ' => "oe",
        'ß' => "ss",
        'ŧ' => "t",
        'þ' => "th",
        'ς' => "σ",
        '`' | '‘' | '’' | '‚' | '‛' | '′' | 'ʹ' | 'ʻ' | 'ʼ' | 'ʽ' | 'ʾ' | 'ʿ' => {
            "'"
        }
        '“' | '”' | '„' | '‟' | '«' | '»' => "\"",
        '\u{2010}'..='\u{2015}' | '\u{2212}' => "-",
        // The soft hyphen, spaces of no width and marks of direction, which come with pasted text.
        '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => "",
        '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => "",
        _ => return None,
    })
}

/// The key that format 2 gave a name. A game has it until [`Catalogue::catch_up`] gets there.
pub fn format_2_key(name: &str) -> String {
    name.trim().to_lowercase().chars().take(LONGEST_KEY).collect()
}

/// Whether `text` may be a game's id.
pub fn is_game_id(text: &str) -> bool {
    (1..=64).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// Where a game stands in every section: the time of its creation in 13 digits, and then its id.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SortKey(String);

const DIGITS: usize = 13;

impl SortKey {
    /// The key of a game that was created at `created_ms`.
    pub fn new(created_ms: i64, game: &str) -> Self {
        Self(format!("{:0DIGITS$}{game}", created_ms.clamp(0, 10_i64.pow(DIGITS as u32) - 1)))
    }

    /// The game's id.
    pub fn game(&self) -> &str {
        &self.0[DIGITS..]
    }

    /// Its text, which sorts as the keys do.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for SortKey {
    type Err = StoreError;

    fn from_str(text: &str) -> StoreResult<Self> {
        match text.split_at_checked(DIGITS) {
            Some((time, id))
                if time.bytes().all(|byte| byte.is_ascii_digit()) && is_game_id(id) =>
            {
                Ok(Self(text.to_owned()))
            }
            _ => Err(StoreError::Corrupt("a place in the catalogue cannot be read".into())),
        }
    }
}

impl fmt::Display for SortKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_name_has_the_key_that_is_stored() {
        for (key, names) in [
            ("zoe muller", &["Zoë Müller", "ZOE\u{308} MU\u{308}LLER", " Zoe \u{a0} Muller "][..]),
            ("zoe", &["\u{feff}Zo\u{ad}ë\u{200e}", "Ｚｏｅ"]),
            ("lukasz dorde soren", &["Łukasz Đorđe Søren", "ŁUKASZ ÐORÐE SǾREN"]),
            ("strauss", &["Strauß", "STRAUẞ"]),
            ("isik ipek", &["Işık İpek", "IŞIK İPEK"]),
            ("aero thor coeur", &["Ærø Þór Cœur"]),
            ("nguyen ngoc truong son", &["Nguyễn Ngọc Trường Sơn"]),
            ("o'kelly", &["O’Kelly", "O‘Kelly", "OʼKelly", "O´Kelly", "O`Kelly"]),
            ("a-b", &["A‐B", "A‑B", "A–B", "A—B", "A−B"]),
            ("\"open\" no 1", &["“Open” № 1", "«Open» No 1"]),
            ("νικοσ", &["Νίκος", "ΝΙΚΟΣ"]),
            ("андрей", &["АНДРЕЙ", "Андреи\u{306}"]),
            ("ゴトー", &["コ\u{3099}トー", "ｺﾞﾄｰ"]),
            ("한", &["\u{1112}\u{1161}\u{11ab}"]),
            ("丁 立人", &["丁\u{3000}立人"]),
        ] {
            for name in names.iter().chain([&key]) {
                assert_eq!(search_key(name), key, "{name}");
            }
        }
    }

    #[test]
    fn the_letters_of_other_scripts_are_told_apart() {
        let names = "Андрей Андреи Andrei Її Іі Ўу Уу ゴトウ コトウ ハン バン パン राम रीमा रम กัน กิน กน 丁 王";
        for name in names.split(' ') {
            assert_eq!(search_key(name), name.to_lowercase());
        }
    }

    #[test]
    fn a_name_is_never_taken_for_none_and_a_key_is_never_too_long() {
        assert_eq!(search_key(" "), "");
        assert_eq!(search_key("\u{200b}"), "\u{200b}");
        assert_eq!(search_key(&"ß".repeat(255)), "s".repeat(255));
        assert_eq!(search_key(&"e\u{301}".repeat(255)), "e".repeat(255));
    }

    /// So what matched in format 2 still does, and a stored key shows whether it must change.
    #[test]
    fn a_key_of_either_format_leads_to_the_same_key_as_its_name() {
        for letter in ('\0'..'\u{3400}').chain('\u{fb00}'..='\u{ffff}') {
            for name in [format!("{letter}"), format!("A{letter}"), format!("Я{letter}b")] {
                let key = search_key(&name);
                assert_eq!(search_key(&format_2_key(&name)), key, "{name:?}");
                assert_eq!(search_key(&key), key, "{name:?}");
            }
        }
    }
}
