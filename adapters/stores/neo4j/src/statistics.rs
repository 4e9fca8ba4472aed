//! A relationship from each writer to each counter, which keeps their sum, and one from each day.

use std::collections::HashMap;

use async_trait::async_trait;
use checkmate_domain::tally::{Counter, Tally};
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::statistics::{StatisticsStore, WriterId};
use checkmate_ports::{Day, DayRange};
use checkmate_store_kit::{codec, format};
use neo4rs::{Query, Row, query};

use crate::Neo4jStore;

#[async_trait]
impl StatisticsStore for Neo4jStore {
    fn name(&self) -> &'static str {
        "neo4j"
    }

    async fn save(&self, writer: WriterId, day: Option<Day>, totals: &Tally) -> StoreResult<()> {
        let save = save(&self.cypher.save, day, writer, totals);
        self.database.ask(save).await?.first().map(drop).ok_or_else(format::wiped)
    }

    async fn saved(&self, writer: WriterId, _day: Day) -> StoreResult<Tally> {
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
        let formats = self.database.ask(query(&self.cypher.read_formats)).await?;
        if formats.is_empty() { Err(format::wiped()) } else { Ok(()) }
    }
}

impl Neo4jStore {
    /// Planning a statement can take a cold server longer than a verdict waits for its write.
    pub(crate) async fn plan_save(&self) {
        let mut totals = Tally::default();
        totals[Counter::NoCheckmate] = 1;
        let explain =
            save(&format!("EXPLAIN {}", self.cypher.save), Some(Day::at(0)), WriterId(0), &totals);
        // Without the plan, the first write is only slower.
        let _ = self.database.ask(explain).await;
    }
}

fn save(statement: &str, day: Option<Day>, writer: WriterId, totals: &Tally) -> Query {
    let counts: HashMap<_, _> =
        codec::counts(totals).map(|(counter, n)| (counter.key(), n)).collect();
    query(statement)
        .param("writer", writer.to_string())
        .param("counts", counts)
        .param("day", day.map(|day| day.to_string()))
}

pub(crate) fn day(row: &Row) -> StoreResult<Option<Day>> {
    let day: Option<String> = row.get("day").map_err(|_| codec::damaged("day"))?;
    day.map(|day| codec::parse("day", &day)).transpose()
}

pub(crate) fn tally(row: &Row) -> StoreResult<Tally> {
    let counts: Vec<(String, i64)> = row.get("counts").map_err(|_| codec::damaged("total"))?;
    codec::tally(|key| Ok(counts.iter().find(|(found, _)| found == key).map(|&(_, count)| count)))
}
