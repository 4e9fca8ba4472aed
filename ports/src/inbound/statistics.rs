//! Counting judged boards, and reading the counts.

use async_trait::async_trait;
use checkmate_domain::tally::Tally;

use crate::outbound::store::StoreError;

/// Counts each board exactly once, whatever the store does.
#[async_trait]
pub trait Statistics: Send + Sync {
    /// Adds `tally` to the statistics. It returns once the store has it, or within a second if the
    /// store does not answer. Once polled it counts, even if the caller goes away.
    async fn record(&self, tally: &Tally) -> Receipt;

    /// The sum over every process that shares the store.
    async fn totals(&self) -> Result<Tally, StoreError>;

    /// Whether the store answers and accepts what this process has counted.
    async fn check(&self) -> Result<(), StoreError>;

    /// Waits a few seconds for everything recorded to be stored. Call it before the process ends.
    async fn flush(&self) -> Result<(), Unstored>;

    /// What this process has counted, without asking the store.
    fn activity(&self) -> Activity;

    /// The kind of store, such as `redis`.
    fn store_name(&self) -> &'static str;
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
