//! A relationship from each writer to each counter, which keeps their sum, and one from each day.

use std::collections::HashMap;

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::statistics::{StatisticsStore, WriterId, WriterRecord};
use checkmate_ports::{Day, DayRange};
use checkmate_store_kit::{codec, format};
use neo4rs::{BoltType, Query, Row, query};

use crate::Neo4jStore;

#[async_trait]
impl StatisticsStore for Neo4jStore {
    fn name(&self) -> &'static str {
        "neo4j"
    }

    async fn save(&self, writers: &[WriterRecord]) -> StoreResult<()> {
        let save = save(&self.cypher.save, writers);
        self.database.ask(save).await?.first().map(drop).ok_or_else(format::wiped)
    }

    async fn saved(&self, writer: WriterId) -> StoreResult<Tally> {
        let saved = query(&self.cypher.saved).param("writer", writer.to_string());
        self.database.ask(saved).await?.first().map_or(Ok(Tally::default()), tally)
    }

    async fn totals(&self) -> StoreResult<Tally> {
        let rows = self.database.ask(query(&self.cypher.totals)).await?;
        codec::tally(|key| {
            let row =
                rows.iter().find(|row| row.get::<&str>("key").is_ok_and(|found| found == key));
            row.map(|row| row.get("total").map_err(|_| codec::damaged(key))).transpose()
        })
    }

    async fn days(&self, range: DayRange) -> StoreResult<Vec<(Day, Tally)>> {
        let ends = [("first", range.first().to_string()), ("last", range.last().to_string())];
        let rows = self.database.ask(query(&self.cypher.days).params(ends)).await?;
        let sum = |row| Ok((day(row)?.ok_or_else(|| codec::damaged("day"))?, tally(row)?));
        rows.iter().map(sum).collect()
    }

    async fn ping(&self) -> StoreResult<()> {
        self.save(&[]).await
    }
}

impl Neo4jStore {
    /// Planning a statement can take a cold server longer than a verdict waits for its write.
    pub(crate) async fn plan_save(&self) {
        let writer =
            WriterRecord { id: WriterId(0), day: Some(Day::at(0)), totals: Tally::default() };
        // Without the plan, the first write is only slower.
        let _ = self.database.ask(save(&format!("EXPLAIN {}", self.cypher.save), &[writer])).await;
    }
}

fn save(statement: &str, writers: &[WriterRecord]) -> Query {
    let row = |WriterRecord { id, day, totals }: &WriterRecord| {
        let counts = codec::counts(totals).map(|(counter, count)| (counter.key(), count));
        HashMap::<_, BoltType>::from([
            ("id", id.to_string().into()),
            ("day", day.map(|day| day.to_string()).into()),
            ("counts", counts.collect::<HashMap<_, _>>().into()),
        ])
    };
    query(statement).param("writers", Vec::from_iter(writers.iter().map(row)))
}

pub(crate) fn day(row: &Row) -> StoreResult<Option<Day>> {
    let day: Option<String> = row.get("day").map_err(|_| codec::damaged("day"))?;
    day.map(|day| codec::parse("day", &day)).transpose()
}

pub(crate) fn tally(row: &Row) -> StoreResult<Tally> {
    let counts: Vec<(String, i64)> = row.get("counts").map_err(|_| codec::damaged("total"))?;
    codec::tally(|key| Ok(counts.iter().find(|(found, _)| found == key).map(|&(_, count)| count)))
}
