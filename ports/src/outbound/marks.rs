//! What a store remembers besides its counts and its games: deletions, outages and signs of life.

use std::fmt;

use async_trait::async_trait;

use super::StoreResult;
use super::backup::Page;

/// Keeps lists of marks. A mark is a name with a time, in milliseconds since 1970.
///
/// Every call ends within the adapter's own deadline, and may be dropped before that.
#[async_trait]
pub trait MarkStore: Send + Sync {
    /// Durably gives `name` this time, in place of any that it had.
    async fn set_mark(&self, list: MarkList<'_>, name: &str, at_ms: i64) -> StoreResult<()>;

    /// The time of `name`, if it has one.
    async fn mark(&self, list: MarkList<'_>, name: &str) -> StoreResult<Option<i64>>;

    /// Some marks of `list`, from the first or from where the page that gave `cursor` ended.
    async fn marks(&self, list: MarkList<'_>, cursor: Option<&str>) -> StoreResult<Page<Mark>>;
}

/// The name among the latest marks that a store may write to prove that it can.
pub const PING: &str = "ping";

/// A name, and its time.
pub type Mark = (String, i64);

/// A list of marks. It displays as the name under which it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkList<'a> {
    /// The id of each game that somebody deleted, and when.
    Deletions,
    /// When something last happened, such as a server's sign of life.
    Latest,
    /// The start of each time in which no server took moves, and its end.
    Outages,
    /// The same for one game, from before an import brought it to this store.
    OutagesOf(&'a str),
}

impl fmt::Display for MarkList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Deletions => f.write_str("deletions"),
            Self::Latest => f.write_str("latest"),
            Self::Outages => f.write_str("outages"),
            Self::OutagesOf(game) => write!(f, "outages,game={game}"),
        }
    }
}
