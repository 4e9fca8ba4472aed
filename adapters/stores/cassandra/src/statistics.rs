//! A row for each writer in its day's partition, whose write timestamp is the sum of its counts.
//!
//! A past day is summed by its first reader, who keeps the sum. Whoever writes to it later touches
//! it, and it is summed again. So a verdict costs one write, and a year is read from one partition.

use std::sync::atomic::Ordering::Relaxed;

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::statistics::{StatisticsStore, WriterId};
use checkmate_ports::{Day, DayRange};
use checkmate_store_kit::{Access, backup, codec, deadline};
use futures_util::future::{try_join, try_join_all};
use scylla::value::{CqlTimeuuid, CqlValue, MaybeUnset, Row};

use crate::CassandraStore;
use crate::connect::{integer, number};

/// The bucket of the writers that have no day.
pub(crate) const NO_DAY: i64 = 0;
const DAY_MS: i64 = 86_400_000;
/// What a day that has never been touched counts as: the least id of version 1.
const UNTOUCHED: u128 = 1 << 76;

#[async_trait]
impl StatisticsStore for CassandraStore {
    fn name(&self) -> &'static str {
        "cassandra"
    }

    async fn save(&self, writer: WriterId, day: Option<Day>, totals: &Tally) -> StoreResult<()> {
        let Some(day) = day else { return self.raise(NO_DAY, writer, totals).await };
        let (database, number) = (&self.database, day.number());
        deadline::call(async {
            if self.known_day.load(Relaxed) != number {
                database.run(&database.statements.add_day, (year(number), number)).await?;
                self.known_day.store(number, Relaxed);
            }
            self.raise(number, writer, totals).await?;
            if day != Day::at(deadline::now_ms()) {
                database.run(&database.statements.touch_day, (year(number), number)).await?;
            }
            Ok(())
        })
        .await
    }

    async fn saved(&self, writer: WriterId, day: Day) -> StoreResult<Tally> {
        let key = (day.number(), writer.to_string());
        let saved = self.database.run(&self.database.statements.saved, key).await?;
        saved.first().map_or(Ok(Tally::default()), |saved| tally(saved, 0))
    }

    async fn totals(&self) -> StoreResult<Tally> {
        let (mut totals, days) = try_join(self.sum(NO_DAY), self.days(DayRange::ALL)).await?;
        days.into_iter().for_each(|(_, day)| totals += day);
        Ok(totals)
    }

    async fn days(&self, range: DayRange) -> StoreResult<Vec<(Day, Tally)>> {
        if !self.has_days {
            return Ok(Vec::new());
        }
        let (database, first, last) =
            (&self.database, range.first().number(), range.last().number());
        deadline::call(async {
            let years = database.run(&database.statements.years, ()).await?;
            let mut years =
                years.iter().map(|row| integer(row, 0, "year")).collect::<Result<Vec<_>, _>>()?;
            years.retain(|found| (year(first)..=year(last)).contains(found));
            years.sort_unstable();
            let read = |year| database.run(&database.statements.read_days, (year, first, last));
            let rows: Vec<_> =
                try_join_all(years.into_iter().map(read)).await?.into_iter().flatten().collect();
            backup::each(&rows, |row| self.day(row)).await
        })
        .await
    }

    async fn ping(&self) -> StoreResult<()> {
        // The driver connects again unseen, perhaps to a node with other settings.
        self.database.cluster.durability.renew();
        // And the store may have been restored to before this day.
        self.known_day.store(0, Relaxed);
        self.database.run(&self.database.statements.read_formats, ()).await.map(drop)
    }
}

impl CassandraStore {
    async fn raise(&self, bucket: i64, writer: WriterId, totals: &Tally) -> StoreResult<()> {
        // The highest timestamp wins, so the highest totals do, without the cost of Paxos.
        let timestamp = totals.iter().fold(0, |sum, (_, count)| count.saturating_add(sum));
        let mut values = vec![number(codec::signed(timestamp))];
        values.extend(counts(totals));
        values.extend([number(bucket), MaybeUnset::Set(CqlValue::Text(writer.to_string()))]);
        self.database.run(&self.database.statements.save, values).await.map(drop)
    }

    async fn sum(&self, bucket: i64) -> StoreResult<Tally> {
        let sums = self.database.run(&self.database.statements.sum, (bucket,)).await?;
        sums.first().map_or(Ok(Tally::default()), |sums| tally(sums, 0))
    }

    /// The sum of the day in a row of the days.
    async fn day(&self, row: &Row) -> StoreResult<(Day, Tally)> {
        let bucket = integer(row, 0, "day")?;
        let day = Day::from_number(bucket).ok_or_else(|| codec::damaged("day"))?;
        let untouched = || CqlValue::Timeuuid(CqlTimeuuid::from_u128(UNTOUCHED));
        let touched = row.columns[1].clone().unwrap_or_else(untouched);
        if row.columns[2].as_ref() == Some(&touched) {
            return Ok((day, tally(row, 3)?));
        }
        // Yesterday stays open, for servers whose clocks have not reached midnight.
        let is_closed = day < Day::at(deadline::now_ms() - DAY_MS);
        let sum = self.sum(bucket).await?;
        if is_closed && self.access == Access::Write {
            let key = [MaybeUnset::Set(touched), number(year(bucket)), number(bucket)];
            let values: Vec<_> = counts(&sum).chain(key).collect();
            // An account that may only read sums it again next time.
            let _ = self.database.run(&self.database.statements.keep_sum, values).await;
        }
        Ok((day, sum))
    }
}

fn year(day: i64) -> i64 {
    day / 10_000
}

fn counts(totals: &Tally) -> impl Iterator<Item = MaybeUnset<CqlValue>> {
    totals.iter().map(|(_, n)| if n == 0 { MaybeUnset::Unset } else { number(codec::signed(n)) })
}

/// The counts in a row's columns from `first` on.
pub(crate) fn tally(row: &Row, first: usize) -> StoreResult<Tally> {
    let mut cells = row.columns.iter().skip(first);
    codec::tally(|_| Ok(cells.next().and_then(|cell| cell.as_ref()?.as_bigint())))
}
