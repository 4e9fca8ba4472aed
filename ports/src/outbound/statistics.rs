//! Where the statistics are kept. This is all that the statistics service sees of a store.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use async_trait::async_trait;
use checkmate_domain::tally::Tally;

use super::StoreResult;
use crate::{Day, DayRange};

/// Keeps each writer's running totals, and sums them.
///
/// An increment cannot be retried, because after a timeout nobody knows whether it landed. Absolute
/// totals that only grow can: saving them twice, or late, changes nothing.
///
/// A process becomes a new writer at midnight. So a day is the sum of its writers, and a count
/// reaches its day and the all-time totals in one write.
///
/// Every call ends within the adapter's own deadline, and may be dropped before that.
#[async_trait]
pub trait StatisticsStore: Send + Sync {
    /// The kind of store, such as `redis`.
    fn name(&self) -> &'static str;

    /// Durably raises `writer`'s totals to `totals`. One writer's totals never shrink from call to
    /// call, but an earlier call may reach the database after a later one and must then lose.
    ///
    /// A writer's `day` never changes. Only an import of counts from before days were kept has none.
    async fn save(&self, writer: WriterId, day: Option<Day>, totals: &Tally) -> StoreResult<()>;

    /// What the store has of `writer`, whose day is `day`. After a restore it may be less than it had.
    async fn saved(&self, writer: WriterId, day: Day) -> StoreResult<Tally>;

    /// The sum over all writers, including every `save` that has returned on any server.
    async fn totals(&self) -> StoreResult<Tally>;

    /// The sum for each day of `range` that has a writer, oldest first.
    async fn days(&self, range: DayRange) -> StoreResult<Vec<(Day, Tally)>>;

    /// One cheap round trip, to learn whether the database answers.
    async fn ping(&self) -> StoreResult<()>;
}

/// Names one process on one day. It is never reused, or new totals would hide under old ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WriterId(pub u128);

impl fmt::Display for WriterId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl FromStr for WriterId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        u128::from_str_radix(text, 16).map(Self)
    }
}
