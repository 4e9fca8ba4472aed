//! Each writer's totals, and their running sum.

use std::collections::BTreeMap;

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::days::DailyStatistics;
use checkmate_ports::outbound::store::{StatisticsStore, StoreError, WriterId};
use checkmate_ports::{Day, DayRange};

use crate::described::described;
use crate::{MemoryStore, lock};

described! {
    /// The statistics, behind one lock.
    #[derive(Default)]
    pub(crate) struct Statistics {
        /// Each writer's day, and what it last saved. A writer is one process on one day.
        pub(crate) writers: BTreeMap<WriterId, (Option<Day>, Tally)>,
        /// The sum over each day's writers.
        days: BTreeMap<Day, Tally>,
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
        lock(&self.statistics).save(None, writer, totals);
        Ok(())
    }

    async fn totals(&self) -> Result<Tally, StoreError> {
        Ok(lock(&self.statistics).totals)
    }

    async fn ping(&self) -> Result<(), StoreError> {
        Ok(())
    }
}

#[async_trait]
impl DailyStatistics for MemoryStore {
    async fn save_on(&self, day: Day, writer: WriterId, totals: &Tally) -> Result<(), StoreError> {
        lock(&self.statistics).save(Some(day), writer, totals);
        Ok(())
    }

    async fn days(&self, range: DayRange) -> Result<Vec<(Day, Tally)>, StoreError> {
        let statistics = lock(&self.statistics);
        let days = statistics.days.range(range.first()..=range.last());
        Ok(days.map(|(&day, &tally)| (day, tally)).collect())
    }
}

impl Statistics {
    fn save(&mut self, day: Option<Day>, writer: WriterId, totals: &Tally) {
        let (day, saved) = self.writers.entry(writer).or_insert((day, Tally::default()));
        let growth = totals.since(saved);
        *saved += growth;
        self.totals += growth;
        if let Some(day) = day {
            *self.days.entry(*day).or_default() += growth;
        }
    }
}
