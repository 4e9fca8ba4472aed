//! Reading all that a store holds, and adding whole games, for backups and moves.

use async_trait::async_trait;

use super::StoreResult;
use super::game_log::EventRecord;
use super::statistics::WriterRecord;

/// Walks a store page by page while servers use it. Whatever is there throughout a walk is in some
/// page, and may be in two.
#[async_trait]
pub trait BackupStore: Send + Sync {
    /// Some writers, from the first or from where the page that gave `cursor` ended.
    async fn writers(&self, cursor: Option<&str>) -> StoreResult<Page<WriterRecord>>;

    /// Some games, likewise.
    async fn games(&self, cursor: Option<&str>) -> StoreResult<Page<GameRecord>>;

    /// About how many games there are, if that is quick to learn.
    async fn count_games(&self) -> StoreResult<Option<u64>>;

    /// Stores each game whole, unless its id is taken, and says of each whether it did.
    /// No two of `games` share an id.
    async fn add_games(&self, games: &[GameRecord]) -> StoreResult<Vec<bool>>;
}

/// One step of a walk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page<T> {
    /// What it found, which may be nothing before the end too.
    pub items: Vec<T>,
    /// Where the walk goes on, unless it has ended.
    pub next: Option<String>,
}

/// All that is stored of one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    /// Its id.
    pub id: String,
    /// Its log, whose first event has the setup.
    pub events: Vec<EventRecord>,
}

impl GameRecord {
    /// Whether it is timed and in play.
    pub fn has_running_clock(&self) -> bool {
        self.events.last().is_some_and(EventRecord::leaves_clock_running)
    }
}
