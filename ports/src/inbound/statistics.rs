//! Counting judged boards, and reading the counts.

use async_trait::async_trait;
use checkmate_domain::tally::Tally;

use crate::outbound::store::StoreError;
use crate::{Day, DayRange};

/// Counts each board exactly once, whatever the store does.
#[async_trait]
pub trait Statistics: Send + Sync {
    /// Adds `tally` to the statistics. It returns once the store has it, or within a second if the
    /// store does not answer. Once polled it counts, even if the caller goes away.
    async fn record(&self, tally: &Tally) -> Receipt;

    /// The sum over every process that shares the store.
    async fn totals(&self) -> Result<Tally, StoreError>;

    /// The same for each day of `range` on which a board was judged, oldest first.
    async fn days(&self, _range: DayRange) -> Result<Vec<(Day, Tally)>, StoreError> {
        Err(StoreError::keeps_no_days())
    }

    /// The sum over the days of `range`, or over all time, and each day if `by_day` asks for them.
    async fn report(&self, range: Option<DayRange>, by_day: bool) -> Result<Report, StoreError> {
        let mut report = Report::default();
        if by_day || range.is_some() {
            let days = self.days(range.unwrap_or(DayRange::ALL)).await?;
            days.iter().for_each(|&(_, tally)| report.totals += tally);
            report.days = by_day.then_some(days);
        }
        if range.is_none() {
            report.totals = self.totals().await?;
        }
        Ok(report)
    }

    /// Whether the store answers and accepts what this process has counted.
    async fn check(&self) -> Result<(), StoreError>;

    /// Waits a few seconds for everything recorded to be stored. Call it before the process ends.
    async fn flush(&self) -> Result<(), Unstored>;

    /// What this process has counted, without asking the store.
    fn activity(&self) -> Activity;

    /// The kind of store, such as `redis`.
    fn store_name(&self) -> &'static str;
}

/// The statistics of some days, or of all time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The sum. Counts from before days were kept are in no range, and only in that of all time.
    pub totals: Tally,
    /// Each day on which a board was judged, oldest first, if they were asked for.
    pub days: Option<Vec<(Day, Tally)>>,
}

/// Where a recorded count is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Receipt {
    /// In the store.
    Stored,
    /// In this process's memory, until the store is back.
    Held,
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

/// Counts that the store never confirmed. A write that went unanswered may have stored some.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the store did not confirm the counts of {} boards ({}): {cause}", held.boards(), list(held))]
pub struct Unstored {
    /// The counts.
    pub held: Tally,
    /// The store's last failure.
    pub cause: StoreError,
}

fn list(tally: &Tally) -> String {
    let counts = tally.iter().filter(|&(_, count)| count > 0);
    counts
        .map(|(counter, count)| format!("{}={count}", counter.key()))
        .collect::<Vec<_>>()
        .join(" ")
}
