//! Taking everything out of a store, and putting it into another.

use std::collections::BTreeMap;
use std::ops::{AddAssign, Range};

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use futures_util::stream::BoxStream;

use crate::outbound::StoreResult;
use crate::outbound::backup::GameRecord;
use crate::outbound::marks::Mark;
use crate::outbound::statistics::WriterRecord;

/// One store's part in a backup or a move. Servers may use the store meanwhile.
#[async_trait]
pub trait Transfer: Send + Sync {
    /// Every writer, deletion and game, in that order, each as it stands when it is read.
    fn export(&self) -> BoxStream<'_, StoreResult<Records>>;

    /// Adds what the store lacks of `records`, and overwrites nothing. A game that either side has
    /// deleted stays so. It can be repeated.
    async fn import(&self, records: Records) -> StoreResult<Imported>;

    /// About how many games there are, if that is quick to learn.
    async fn count_games(&self) -> Option<u64>;

    /// The store's all-time statistics.
    async fn totals(&self) -> StoreResult<Tally>;

    /// Leaves a new random number in the store. No two URLs show whether they lead to one store,
    /// but only that store then has this as its [`signature`](Self::signature).
    async fn sign(&self) -> StoreResult<i64>;

    /// The last number that was left so.
    async fn signature(&self) -> StoreResult<Option<i64>>;
}

/// Some of a store's contents.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Records {
    /// Statistics.
    pub writers: Vec<WriterRecord>,
    /// The games that were deleted, and when.
    pub deletions: Vec<Mark>,
    /// Games.
    pub games: Vec<GameRecord>,
    /// By id, the clock of each of those that is timed and in play.
    pub clocks: BTreeMap<String, StoppedClock>,
}

/// The time that a game's players are not charged for, in milliseconds since 1970.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StoppedClock {
    /// The clock stands from this moment until the game is in a store with a server.
    pub since_ms: i64,
    /// Earlier times in which nobody could move.
    pub outages: Vec<Range<i64>>,
}

/// What became of the games of an import.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    /// How many were new.
    pub added: u64,
    /// How many the store had the start of, and now has the rest of too.
    pub continued: u64,
    /// How many the store had already, or had more of.
    pub unchanged: u64,
    /// How many were left out or taken out, because they have been deleted.
    pub deleted: u64,
    /// The ids under which the store has a different game, which it keeps.
    pub refused: Vec<String>,
}

impl AddAssign for Imported {
    fn add_assign(&mut self, other: Self) {
        self.added += other.added;
        self.continued += other.continued;
        self.unchanged += other.unchanged;
        self.deleted += other.deleted;
        self.refused.extend(other.refused);
    }
}
