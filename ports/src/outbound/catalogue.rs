//! Finding games without their ids.

use std::fmt;
use std::str::FromStr;

use async_trait::async_trait;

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

    /// Completes the upgrade from format 1, which had no catalogue, by entering its games. It has
    /// no deadline, goes on from where an earlier call was dropped, and is cheap once it is done.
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

/// A name as it is indexed: in lower case, and short enough for any database's index.
pub fn search_key(name: &str) -> String {
    name.trim().to_lowercase().chars().take(255).collect()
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
