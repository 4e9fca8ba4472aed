//! A hash for each writer. A script keeps one hash equal to their sum, and one to each day's.

use std::collections::HashMap;

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::statistics::{StatisticsStore, WriterId, WriterRecord};
use checkmate_ports::{Day, DayRange};
use checkmate_store_kit::{codec, format};

use crate::RedisStore;
use crate::schema::read_hashes;

pub(crate) type Fields = HashMap<String, String>;

#[async_trait]
impl StatisticsStore for RedisStore {
    fn name(&self) -> &'static str {
        "redis"
    }

    async fn save(&self, writers: &[WriterRecord]) -> StoreResult<()> {
        let keys = &self.keys;
        let mut save = self.scripts.save.key(&keys.formats);
        save.key(&keys.totals).key(&keys.days);
        for WriterRecord { id, day, totals } in writers {
            let (day, number) = day.map(|day| (day.to_string(), day.number())).unwrap_or_default();
            let counts = Vec::from_iter(codec::counts(totals).map(|(it, count)| (it.key(), count)));
            save.key(keys.writer(id)).key(keys.day(&day)).arg((
                day,
                number,
                2 * counts.len(),
                counts,
            ));
        }
        let saved: Option<bool> = self.database.write(&save).await?;
        saved.map(drop).ok_or_else(format::wiped)
    }

    async fn saved(&self, writer: WriterId) -> StoreResult<Tally> {
        let (saved,) = self.database.run(read_hashes([self.keys.writer(writer)])).await?;
        tally(&saved)
    }

    async fn totals(&self) -> StoreResult<Tally> {
        let (totals,) = self.database.run(self.keys.read_totals()).await?;
        tally(&totals)
    }

    async fn days(&self, range: DayRange) -> StoreResult<Vec<(Day, Tally)>> {
        let days = self.keys.read_days(range.first().number(), range.last().number());
        let (days,): (Vec<String>,) = self.database.run(days).await?;
        let sums = self.hashes(days.iter().map(|day| self.keys.day(day)).collect()).await?;
        let day = |(day, sum): (&String, _)| Ok((codec::parse("day", day)?, tally(&sum)?));
        days.iter().zip(sums).map(day).collect()
    }

    async fn ping(&self) -> StoreResult<()> {
        let touch = self.scripts.touch.key(&self.keys.formats);
        // The save that follows waits for the disk and the replicas.
        self.database.invoke::<Option<bool>>(&touch).await?;
        self.save(&[]).await
    }
}

impl RedisStore {
    /// The driver refuses a pipeline with no command.
    pub(crate) async fn hashes(&self, keys: Vec<String>) -> StoreResult<Vec<Fields>> {
        if keys.is_empty() { Ok(Vec::new()) } else { self.database.run(read_hashes(keys)).await }
    }
}

pub(crate) fn tally(fields: &Fields) -> StoreResult<Tally> {
    codec::tally(|key| fields.get(key).map(|count| codec::parse(key, count)).transpose())
}
