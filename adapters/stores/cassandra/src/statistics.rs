//! A row for each writer in its day's partition. The kit keeps their sums.
//!
//! A row's write timestamp is the sum of its counts. The highest timestamp wins, so the highest
//! totals do, without the cost of Paxos.

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::marks::{MarkList, MarkStore, PING};
use checkmate_ports::outbound::statistics::{StatisticsStore, WriterId, WriterRecord};
use checkmate_ports::{Day, DayRange};
use checkmate_store_kit::sums::{self, SumRecords, Summary};
use checkmate_store_kit::{codec, deadline, format};
use futures_util::future::{try_join, try_join_all, try_join3};
use scylla::value::{CqlValue, MaybeUnset, Row};

use crate::CassandraStore;
use crate::connect::{integer, is_applied, number, text};

/// The bucket of the writers that have no day.
const NO_DAY: i64 = 0;
/// Hosted services allow no more partitions in one `IN`.
const IDS_AT_ONCE: usize = 20;

type Values = Vec<MaybeUnset<CqlValue>>;

#[async_trait]
impl StatisticsStore for CassandraStore {
    fn name(&self) -> &'static str {
        "cassandra"
    }

    async fn save(&self, writers: &[WriterRecord]) -> StoreResult<()> {
        self.sums.save(self, writers).await
    }

    async fn saved(&self, writer: WriterId) -> StoreResult<Tally> {
        deadline::call(sums::saved(self, writer)).await
    }

    async fn totals(&self) -> StoreResult<Tally> {
        deadline::call(sums::totals(self)).await
    }

    async fn days(&self, range: DayRange) -> StoreResult<Vec<(Day, Tally)>> {
        deadline::call(sums::days(self, range)).await
    }

    async fn ping(&self) -> StoreResult<()> {
        // The driver connects again unseen, perhaps to a node with other settings.
        self.database.cluster.durability.renew();
        // It changes nothing, and needs the right that a count needs.
        let nobody = WriterRecord { id: WriterId(0), day: None, totals: Tally::default() };
        let mark = self.set_mark(MarkList::Latest, PING, deadline::now_ms());
        deadline::call(self.sums.check(self)).await?;
        try_join(self.raise_writer(&nobody), mark).await.map(drop)
    }
}

#[async_trait]
impl SumRecords for CassandraStore {
    async fn summary(&self) -> StoreResult<Summary> {
        let found = self.database.run(&self.database.statements.summary, ()).await?;
        let row = found.first().ok_or_else(format::wiped)?;
        Summary::read(integer(row, 3, "version")?, tally(row, 4)?, |place, name| {
            text(row, place, name)
        })
    }

    async fn replace_summary(&self, version: i64, next: &Summary) -> StoreResult<bool> {
        let mut values = Values::from(next.lists().map(word));
        values.push(number(next.version));
        values.extend(counts(&next.totals).chain([number(version)]));
        Ok(is_applied(&self.database.run(&self.database.statements.replace_summary, values).await?))
    }

    async fn raise_summed(
        &self,
        writers: &[WriterRecord],
        days: &[(Day, Tally)],
    ) -> StoreResult<()> {
        let (database, statements) = (&self.database, &self.database.statements);
        let mut by_day = writers.to_vec();
        by_day.sort_by_key(|writer| writer.day);
        let rows = by_day.chunk_by(|a, b| a.day == b.day).map(|writers| {
            database
                .run_together(writers.iter().map(|it| (&statements.raise_writer, row(it))).unzip())
        });
        let summed = writers.iter().map(|it| database.run(&statements.raise_summed, row(it)));
        let day =
            |(day, sum): &(Day, _)| (&statements.raise_day, raised(sum, [number(day.number())]));
        let days = days
            .chunks(days.len().max(1))
            .map(|days| database.run_together(days.iter().map(day).unzip()));
        try_join3(try_join_all(rows), try_join_all(summed), try_join_all(days)).await.map(drop)
    }

    async fn raise_writer(&self, writer: &WriterRecord) -> StoreResult<bool> {
        self.database.run(&self.database.statements.raise_writer, row(writer)).await.map(|_| true)
    }

    async fn summed(&self, ids: &[WriterId]) -> StoreResult<Vec<WriterRecord>> {
        let find = |ids: &[WriterId]| {
            let ids = Vec::from_iter(ids.iter().map(WriterId::to_string));
            self.database.run(&self.database.statements.summed, (ids,))
        };
        try_join_all(ids.chunks(IDS_AT_ONCE).map(find))
            .await?
            .iter()
            .flatten()
            .map(record)
            .collect()
    }

    async fn written(&self, writers: &[WriterRecord]) -> StoreResult<Vec<Tally>> {
        let find = |writer: &WriterRecord| {
            self.database
                .run(&self.database.statements.written, (bucket(writer), writer.id.to_string()))
        };
        let found = try_join_all(writers.iter().map(find)).await?;
        found
            .iter()
            .map(|rows| rows.first().map_or(Ok(Tally::default()), |row| tally(row, 0)))
            .collect()
    }

    async fn day_sums(&self, range: DayRange) -> StoreResult<Vec<(Day, Tally)>> {
        let ends = (range.first().number(), range.last().number());
        let rows = self.database.run(&self.database.statements.days, ends).await?;
        rows.iter().map(|row| Ok((day(integer(row, 0, "day")?)?, tally(row, 1)?))).collect()
    }
}

fn bucket(writer: &WriterRecord) -> i64 {
    writer.day.map_or(NO_DAY, Day::number)
}

fn day(number: i64) -> StoreResult<Day> {
    Day::from_number(number).ok_or_else(|| codec::damaged("day"))
}

fn row(writer: &WriterRecord) -> Values {
    raised(&writer.totals, [number(bucket(writer)), word(writer.id.to_string())])
}

/// The timestamp, the counts and the key.
fn raised(totals: &Tally, key: impl IntoIterator<Item = MaybeUnset<CqlValue>>) -> Values {
    let timestamp = totals.iter().fold(0, |sum, (_, count)| count.saturating_add(sum));
    [number(codec::signed(timestamp))].into_iter().chain(counts(totals)).chain(key).collect()
}

fn word(text: String) -> MaybeUnset<CqlValue> {
    MaybeUnset::Set(CqlValue::Text(text))
}

fn counts(totals: &Tally) -> impl Iterator<Item = MaybeUnset<CqlValue>> {
    totals.iter().map(|(_, n)| if n == 0 { MaybeUnset::Unset } else { number(codec::signed(n)) })
}

/// From a row of its bucket, its id and its counts.
pub(crate) fn record(row: &Row) -> StoreResult<WriterRecord> {
    let bucket = Some(integer(row, 0, "bucket")?).filter(|&bucket| bucket != NO_DAY);
    let id = codec::parse("writer", &text(row, 1, "writer")?)?;
    Ok(WriterRecord { id, day: bucket.map(day).transpose()?, totals: tally(row, 2)? })
}

/// The counts in a row's columns from `first` on.
fn tally(row: &Row, first: usize) -> StoreResult<Tally> {
    let mut cells = row.columns.iter().skip(first);
    codec::tally(|_| Ok(cells.next().and_then(|cell| cell.as_ref()?.as_bigint())))
}
