//! A document for each writer, raised with `$max`. The kit keeps their sums.

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::marks::{MarkList, MarkStore, PING};
use checkmate_ports::outbound::statistics::{StatisticsStore, WriterId, WriterRecord};
use checkmate_ports::{Day, DayRange};
use checkmate_store_kit::sums::{self, SumRecords, Summary};
use checkmate_store_kit::{codec, deadline, format};
use futures_util::future::{try_join, try_join4};
use mongodb::bson::Document;

use crate::connect::{integer, text};
use crate::{MongoStore, schema};

#[async_trait]
impl StatisticsStore for MongoStore {
    fn name(&self) -> &'static str {
        "mongodb"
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
        let nobody = WriterRecord { id: WriterId(0), day: None, totals: Tally::default() };
        let (writer, first) = (self.raise_writer(&nobody), Summary::default());
        // These two change nothing, and need the rights that a count needs.
        let summary = self.replace_summary(-1, &first);
        let mark = self.set_mark(MarkList::Latest, PING, deadline::now_ms());
        try_join(
            self.database.check_formats(),
            try_join4(writer, summary, mark, self.sums.check(self)),
        )
        .await
        .map(drop)
    }
}

#[async_trait]
impl SumRecords for MongoStore {
    async fn summary(&self) -> StoreResult<Summary> {
        let found = self.database.find(&self.database.totals, schema::summary(), None).await?;
        let summary = found.first().ok_or_else(format::wiped)?;
        Summary::read(integer(summary, "version")?, tally(summary)?, |_, name| text(summary, name))
    }

    async fn replace_summary(&self, version: i64, next: &Summary) -> StoreResult<bool> {
        let replace = schema::replace_summary(version, next);
        self.database.update(&self.database.totals, replace, false).await
    }

    async fn raise_summed(
        &self,
        writers: &[WriterRecord],
        days: &[(Day, Tally)],
    ) -> StoreResult<()> {
        let database = &self.database;
        let writers = database
            .upsert_all(&database.writers, writers.iter().map(schema::raise_summed).collect());
        let days = days.iter().map(|(day, sum)| schema::raise_day(day, sum)).collect();
        try_join(writers, database.upsert_all(&database.day_totals, days)).await.map(drop)
    }

    async fn raise_writer(&self, writer: &WriterRecord) -> StoreResult<bool> {
        self.database.update(&self.database.writers, schema::raise_writer(writer), false).await
    }

    async fn summed(&self, ids: &[WriterId]) -> StoreResult<Vec<WriterRecord>> {
        let found = self.find_writers(ids.into()).await?;
        let summed = |writer: &Document| {
            let summed = writer.get_document("summed").ok()?;
            Some(tally(summed).and_then(|totals| Ok(WriterRecord { totals, ..record(writer)? })))
        };
        found.iter().filter_map(summed).collect()
    }

    async fn written(&self, writers: &[WriterRecord]) -> StoreResult<Vec<Tally>> {
        let found = self.find_writers(writers.iter().map(|writer| writer.id).collect()).await?;
        let found = found.iter().map(record).collect::<StoreResult<Vec<_>>>()?;
        let written = |id| found.iter().find(|it| it.id == id).map(|it| it.totals);
        Ok(writers.iter().map(|writer| written(writer.id).unwrap_or_default()).collect())
    }

    async fn day_sums(&self, range: DayRange) -> StoreResult<Vec<(Day, Tally)>> {
        let days = schema::days(range.first(), range.last());
        let days = self.database.find(&self.database.day_totals, days, None).await?;
        days.iter().map(|day| Ok((codec::parse("_id", &text(day, "_id")?)?, tally(day)?))).collect()
    }
}

impl MongoStore {
    async fn find_writers(&self, ids: Vec<WriterId>) -> StoreResult<Vec<Document>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        self.database.find(&self.database.writers, schema::writers(ids), None).await
    }
}

pub(crate) fn record(writer: &Document) -> StoreResult<WriterRecord> {
    let day = writer.get_str("day").ok().map(|day| codec::parse("day", day)).transpose()?;
    Ok(WriterRecord {
        id: codec::parse("_id", &text(writer, "_id")?)?,
        day,
        totals: tally(writer)?,
    })
}

fn tally(counts: &Document) -> StoreResult<Tally> {
    codec::tally(|key| counts.contains_key(key).then(|| integer(counts, key)).transpose())
}
