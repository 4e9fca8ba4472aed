//! A document for each writer, raised with `$max` and summed on reading.

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::statistics::{StatisticsStore, WriterId};
use checkmate_ports::{Day, DayRange};
use checkmate_store_kit::codec;
use mongodb::bson::{Bson, Document};

use crate::connect::{integer, text};
use crate::{MongoStore, schema};

#[async_trait]
impl StatisticsStore for MongoStore {
    fn name(&self) -> &'static str {
        "mongodb"
    }

    async fn save(&self, writer: WriterId, day: Option<Day>, totals: &Tally) -> StoreResult<()> {
        let counts = codec::counts(totals).map(|(counter, count)| (counter, count.into()));
        let save = schema::save(&writer.to_string(), day.map(|day| day.to_string()), counts);
        self.database.upsert(&self.database.writers, save).await
    }

    async fn saved(&self, writer: WriterId, _day: Day) -> StoreResult<Tally> {
        let saved = schema::saved(&writer.to_string());
        let saved = self.database.find(&self.database.writers, saved, None).await?;
        saved.first().map_or(Ok(Tally::default()), tally)
    }

    async fn totals(&self) -> StoreResult<Tally> {
        let sums = self.database.aggregate(&self.database.writers, vec![schema::sums(Bson::Null)]);
        sums.await?.first().map_or(Ok(Tally::default()), tally)
    }

    async fn days(&self, range: DayRange) -> StoreResult<Vec<(Day, Tally)>> {
        let days = schema::days(&range.first().to_string(), &range.last().to_string());
        let days = self.database.aggregate(&self.database.writers, days).await?;
        days.iter().map(|day| Ok((codec::parse("day", &text(day, "_id")?)?, tally(day)?))).collect()
    }

    async fn ping(&self) -> StoreResult<()> {
        self.database.check_formats().await
    }
}

pub(crate) fn tally(counts: &Document) -> StoreResult<Tally> {
    codec::tally(|key| counts.contains_key(key).then(|| integer(counts, key)).transpose())
}
