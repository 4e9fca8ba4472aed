//! Finding games without their ids.

use std::fmt;
use std::str::FromStr;

use async_trait::async_trait;
use checkmate_analysis::names::plain;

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

/// A name as it is indexed: its [`plain`] spelling.
///
/// Keys are stored, so any change here or there needs a new format of the games.
pub fn search_key(name: &str) -> String {
    let key = String::from_iter(plain(name).chars().take(LONGEST_KEY));
    // The empty key is that of a seat with no name.
    if key.is_empty() { format_2_key(name) } else { key }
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
