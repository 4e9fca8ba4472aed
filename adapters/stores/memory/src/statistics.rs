//! Each writer's totals, and their running sum.

use std::collections::{BTreeMap, VecDeque};

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::statistics::{StatisticsStore, WriterId, WriterRecord};
use checkmate_ports::{Day, DayRange};

use crate::described::described;
use crate::{MemoryStore, lock};

/// Anybody can add a request, so only the latest are remembered, in about 60 MB.
const MOST_REQUESTS: usize = 200_000;

described! {
    /// The statistics, behind one lock.
    #[derive(Default)]
    pub(crate) struct Statistics {
        /// Each writer's day, and what it last saved.
        pub(crate) writers: BTreeMap<WriterId, (Option<Day>, Tally)>,
        /// The writers that are requests, oldest first. Past 200,000 the oldest is left only in the sums.
        requests: VecDeque<WriterId>,
        /// The sum over each day's writers.
        days: BTreeMap<Day, Tally>,
        /// The sum over all writers.
        totals: Tally,
    }
}

impl Statistics {
    fn raise(&mut self, &WriterRecord { id, day, ref totals }: &WriterRecord) {
        let (first_day, saved) = self.writers.entry(id).or_insert_with(|| {
            self.requests.extend((!id.may_grow()).then_some(id));
            (day, Tally::default())
        });
        if *first_day == day {
            let growth = totals.since(saved);
            *saved += growth;
            self.totals += growth;
            if let Some(day) = day {
                *self.days.entry(day).or_default() += growth;
            }
        }
        if self.requests.len() > MOST_REQUESTS
            && let Some(oldest) = self.requests.pop_front()
        {
            self.writers.remove(&oldest);
        }
    }
}

#[async_trait]
impl StatisticsStore for MemoryStore {
    fn name(&self) -> &'static str {
        "memory"
    }

    async fn save(&self, writers: &[WriterRecord]) -> StoreResult<()> {
        let mut statistics = lock(&self.statistics);
        writers.iter().for_each(|writer| statistics.raise(writer));
        Ok(())
    }

    async fn saved(&self, writer: WriterId) -> StoreResult<Tally> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_requests_are_forgotten_and_their_counts_and_running_writers_are_not() {
        let (mut statistics, process) = (Statistics::default(), "1 - white=1".parse().unwrap());
        statistics.raise(&process);
        for request in 0..MOST_REQUESTS as u128 + 10 {
            statistics.raise(&WriterRecord { id: WriterId::of_request(request), ..process });
        }
        statistics.raise(&process);
        assert_eq!(statistics.writers.len(), MOST_REQUESTS + 1);
        assert_eq!(statistics.totals.boards(), MOST_REQUESTS as u64 + 11);
    }
}
