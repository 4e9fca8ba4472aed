//! What the use cases need from the world.

pub mod backup;
pub mod catalogue;
pub mod engine;
pub mod game_log;
pub mod held_counts;
pub mod marks;
pub mod mating;
pub mod openings;
pub mod statistics;
pub mod table_cache;
pub mod time;

use async_trait::async_trait;

use self::backup::BackupStore;
use self::catalogue::Catalogue;
use self::game_log::GameLog;
use self::marks::MarkStore;
use self::statistics::StatisticsStore;

/// A database with every duty: the statistics, the games, finding them, marks and backups.
#[async_trait]
pub trait Store: StatisticsStore + GameLog + Catalogue + MarkStore + BackupStore {
    /// Ends this process's use of it. A store in a file leaves that file whole by itself.
    async fn close(&self) -> StoreResult<()>;
}

/// What a call to a store gives.
pub type StoreResult<T> = Result<T, StoreError>;

/// Why a store did not do what was asked. No message holds a password.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// The URL or namespace cannot be used.
    #[error("{0}")]
    Misconfigured(String),
    /// The database failed or did not answer. A write may have landed all the same.
    #[error("{0}")]
    Unavailable(String),
    /// The database answered, and refused the login, the rights or its own settings. Only a person
    /// can mend that.
    #[error("{0}")]
    Refused(String),
    /// The data was written by a later release.
    #[error(
        "the {data} are in format {found}, and this release reads up to {supported}: upgrade checkmate"
    )]
    NewerFormat {
        /// `statistics` or `games`.
        data: &'static str,
        /// The version that the store records.
        found: i64,
        /// The newest version that this release reads.
        supported: i64,
    },
    /// A game has a word that this release does not know, such as a kind of event or a variant.
    #[error("the game has {0}, so a newer release or another build wrote it: upgrade checkmate")]
    NewerGame(String),
    /// The database holds something that checkmate did not write.
    #[error("the stored data is damaged: {0}")]
    Corrupt(String),
}

impl StoreError {
    /// Whether the fault lies with the whole store for now, and not with what was asked of it.
    pub fn is_outage(&self) -> bool {
        matches!(self, Self::Unavailable(_) | Self::Refused(_))
    }
}
