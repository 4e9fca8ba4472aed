//! The times in which nobody could move, and how a store's marks hold them.

use std::ops::Range;

use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::marks::{MarkList, MarkStore};

use super::records::damaged;

/// Outages in order, of which no two meet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outages(Vec<Range<i64>>);

impl Outages {
    pub async fn read(store: &dyn MarkStore, list: MarkList<'_>) -> StoreResult<Self> {
        recorded(store, list).await.map(Self::from_iter)
    }

    /// Cuts the store's outages short at `now_ms`.
    pub async fn end_all_by(store: &dyn MarkStore, now_ms: i64) -> StoreResult<()> {
        for outage in recorded(store, MarkList::Outages).await? {
            if outage.end > now_ms {
                Self::record(store, MarkList::Outages, &(outage.start..now_ms)).await?;
            }
        }
        Ok(())
    }

    pub async fn record(
        store: &dyn MarkStore,
        list: MarkList<'_>,
        outage: &Range<i64>,
    ) -> StoreResult<()> {
        store.set_mark(list, &outage.start.to_string(), outage.end).await
    }

    /// The parts within `period` that concern a game which an import brought with its `own`. Until
    /// the last of those ended, the game was not in this store.
    pub fn of_game<'a>(
        &'a self,
        own: &'a Self,
        period: Range<i64>,
    ) -> impl Iterator<Item = Range<i64>> + 'a {
        let arrived_ms = own.0.last().map_or(period.start, |last| last.end.max(period.start));
        own.within(period.clone()).chain(self.within(arrived_ms..period.end))
    }

    fn within(&self, Range { start, end }: Range<i64>) -> impl Iterator<Item = Range<i64>> {
        let later = &self.0[self.0.partition_point(|outage| outage.end <= start)..];
        let parts = later.iter().map(move |outage| outage.start.max(start)..outage.end.min(end));
        parts.take_while(|part| !part.is_empty())
    }

    pub fn with(self, outage: Range<i64>) -> Self {
        self.0.into_iter().chain([outage]).collect()
    }
}

async fn recorded(store: &dyn MarkStore, list: MarkList<'_>) -> StoreResult<Vec<Range<i64>>> {
    let (mut outages, mut cursor) = (Vec::new(), None);
    loop {
        let page = store.marks(list, cursor.as_deref()).await?;
        for (start, end_ms) in page.items {
            outages.push(start.parse().map_err(|_| damaged("an outage has no start"))?..end_ms);
        }
        cursor = page.next;
        if cursor.is_none() {
            return Ok(outages);
        }
    }
}

impl FromIterator<Range<i64>> for Outages {
    fn from_iter<T: IntoIterator<Item = Range<i64>>>(outages: T) -> Self {
        let mut outages: Vec<_> = outages.into_iter().filter(|it| !it.is_empty()).collect();
        outages.sort_by_key(|outage| outage.start);
        outages.dedup_by(|later, earlier| {
            let meet = later.start <= earlier.end;
            if meet {
                earlier.end = earlier.end.max(later.end);
            }
            meet
        });
        Self(outages)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_lost_moment_counts_once_and_only_where_the_game_was() {
        let mut random = fastrand::Rng::with_seed(7);
        let mut ranges = |count| -> Vec<_> {
            let range = |_| random.i64(0..100)..random.i64(0..100);
            (0..count).map(range).collect()
        };
        for round in 0..2000 {
            let (all, own, period) = (ranges(round % 5), ranges(round % 3), ranges(1).remove(0));
            let arrived =
                own.iter().filter(|it| !it.is_empty()).map(|it| it.end).max().unwrap_or(0);
            let is_in = |list: &[Range<i64>], ms| list.iter().any(|it| it.contains(&ms));
            let lost =
                period.clone().filter(|&ms| is_in(&own, ms) || ms >= arrived && is_in(&all, ms));
            let lost = Vec::from_iter(lost);
            let [all, own] = [all, own].map(Outages::from_iter);
            assert_eq!(Vec::from_iter(all.of_game(&own, period).flatten()), lost);
        }
    }
}
