//! Each writer's totals, and their running sum.

use std::collections::HashMap;

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::store::{StatisticsStore, StoreError, WriterId};

use crate::described::described;
use crate::{MemoryStore, lock};

described! {
    /// The statistics, behind one lock.
    #[derive(Default)]
    pub(crate) struct Statistics {
        /// What each writer last saved. A writer is one run of one process.
        writers: HashMap<WriterId, Tally>,
        /// The sum over all writers.
        totals: Tally,
    }
}

#[async_trait]
impl StatisticsStore for MemoryStore {
    fn name(&self) -> &'static str {
        "memory"
    }

    async fn save(&self, writer: WriterId, totals: &Tally) -> Result<(), StoreError> {
        let mut statistics = lock(&self.statistics);
        let saved = statistics.writers.entry(writer).or_default();
        let growth = totals.since(saved);
        *saved += growth;
        statistics.totals += growth;
        Ok(())
    }

    async fn totals(&self) -> Result<Tally, StoreError> {
        Ok(lock(&self.statistics).totals)
    }

    async fn ping(&self) -> Result<(), StoreError> {
        Ok(())
    }
}
