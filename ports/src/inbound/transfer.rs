//! Taking everything out of a store, and putting it into another.

use std::ops::AddAssign;

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use futures_util::stream::BoxStream;

use crate::outbound::StoreResult;
use crate::outbound::backup::{GameRecord, WriterRecord};

/// One store's part in a backup or a move. Servers may use the store meanwhile.
#[async_trait]
pub trait Transfer: Send + Sync {
    /// Every writer and then every game, each as it stands when it is read.
    fn export(&self) -> BoxStream<'_, StoreResult<Records>>;

    /// Adds what the store lacks of `records`, and overwrites nothing. It can be repeated.
    async fn import(&self, records: Records) -> StoreResult<Imported>;

    /// About how many games there are, if that is quick to learn.
    async fn count_games(&self) -> Option<u64>;

    /// The store's all-time statistics.
    async fn totals(&self) -> StoreResult<Tally>;
}

/// Some of a store's contents.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Records {
    /// Statistics.
    pub writers: Vec<WriterRecord>,
    /// Games.
    pub games: Vec<GameRecord>,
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
    /// The ids under which the store has a different game, which it keeps.
    pub refused: Vec<String>,
}

impl AddAssign for Imported {
    fn add_assign(&mut self, other: Self) {
        self.added += other.added;
        self.continued += other.continued;
        self.unchanged += other.unchanged;
        self.refused.extend(other.refused);
    }
}
