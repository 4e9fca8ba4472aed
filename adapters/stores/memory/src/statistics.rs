//! Each writer's totals, and their running sum.

use std::collections::BTreeMap;

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::statistics::{StatisticsStore, WriterId};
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

    async fn save(&self, writer: WriterId, day: Option<Day>, totals: &Tally) -> StoreResult<()> {
        let Statistics { writers, days, totals: sum } = &mut *lock(&self.statistics);
        let (day, saved) = writers.entry(writer).or_insert((day, Tally::default()));
        let growth = totals.since(saved);
        *saved += growth;
        *sum += growth;
        if let Some(day) = day {
            *days.entry(*day).or_default() += growth;
        }
        Ok(())
    }

    async fn saved(&self, writer: WriterId, _day: Day) -> StoreResult<Tally> {
        Ok(lock(&self.statistics).writers.get(&writer).map(|saved| saved.1).unwrap_or_default())
    }

    async fn totals(&self) -> StoreResult<Tally> {
        Ok(lock(&self.statistics).totals)
    }

    async fn days(&self, range: DayRange) -> StoreResult<Vec<(Day, Tally)>> {
        let statistics = lock(&self.statistics);
        let days = statistics.days.range(range.first()..=range.last());
        Ok(days.map(|(&day, &tally)| (day, tally)).collect())
    }

    async fn ping(&self) -> StoreResult<()> {
        Ok(())
    }
}
