//! Reading the counts of judged boards.

use async_trait::async_trait;
use checkmate_domain::tally::Tally;

use crate::outbound::StoreError;
use crate::{Day, DayRange};

/// What the detector has counted, on every server that shares the store.
#[async_trait]
pub trait Statistics: Send + Sync {
    /// The sum over the days of `range`, or over all time, and each day if `by_day` asks for them.
    async fn report(
        &self,
        range: Option<DayRange>,
        by_day: bool,
    ) -> Result<StatisticsReport, StoreError>;

    /// Whether the store takes a write, and has what this process has counted.
    async fn check(&self) -> Result<(), StoreError>;

    /// What this process has counted, without asking the store.
    fn activity(&self) -> Activity;

    /// The kind of store, such as `redis`.
    fn store_name(&self) -> &'static str;
}

/// The statistics of some days, or of all time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StatisticsReport {
    /// The sum. Counts from before days were kept are in no range, and only in that of all time.
    pub totals: Tally,
    /// Each day on which a board was judged, oldest first, if they were asked for.
    pub days: Option<Vec<(Day, Tally)>>,
}

/// One process's part in the statistics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Activity {
    /// Everything recorded since it started.
    pub counted: Tally,
    /// The part of that which the store has not confirmed.
    pub held: Tally,
    /// Whether the store answered when it was last asked.
    pub store_up: bool,
}
