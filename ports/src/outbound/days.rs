//! The statistics, day by day.

use async_trait::async_trait;
use checkmate_domain::tally::Tally;

use super::store::{StatisticsStore, StoreError, WriterId};
use crate::{Day, DayRange};

/// Keeps each writer's day beside its totals.
///
/// A process becomes a new writer at midnight. So a day is the sum of its writers, and a count
/// reaches its day and the all-time totals in one write.
#[async_trait]
pub trait DailyStatistics: StatisticsStore {
    /// As [`save`](StatisticsStore::save), for a writer of `day`. A writer's day never changes.
    async fn save_on(&self, day: Day, writer: WriterId, totals: &Tally) -> Result<(), StoreError>;

    /// The sum for each day of `range` that has a writer, oldest first.
    async fn days(&self, range: DayRange) -> Result<Vec<(Day, Tally)>, StoreError>;
}
