//! A relationship from each writer to each counter, which keeps their sum.

use std::collections::HashMap;

use async_trait::async_trait;
use checkmate_domain::tally::{Counter, Tally};
use checkmate_ports::outbound::store::{StatisticsStore, StoreError, WriterId};
use checkmate_store_kit::{codec, deadline, format};
use neo4rs::{Query, query};

use crate::Neo4jStore;

#[async_trait]
impl StatisticsStore for Neo4jStore {
    fn name(&self) -> &'static str {
        "neo4j"
    }

    async fn save(&self, writer: WriterId, totals: &Tally) -> Result<(), StoreError> {
        let saved =
            deadline::call(self.database.rows(save(&self.cypher.save, writer, totals))).await?;
        if saved.is_empty() {
            return Err(format::wiped());
        }
        Ok(())
    }

    async fn totals(&self) -> Result<Tally, StoreError> {
        let rows = deadline::call(self.database.rows(query(&self.cypher.totals))).await?;
        codec::tally(|key| {
            let row =
                rows.iter().find(|row| row.get::<&str>("key").is_ok_and(|found| found == key));
            row.map(|row| row.get("total").map_err(|_| codec::damaged(key))).transpose()
        })
    }

    async fn ping(&self) -> Result<(), StoreError> {
        let formats = deadline::call(self.database.rows(query(&self.cypher.read_formats))).await?;
        if formats.is_empty() { Err(format::wiped()) } else { Ok(()) }
    }
}

impl Neo4jStore {
    /// Planning a statement can take a cold server longer than a verdict waits for its write.
    pub(crate) async fn plan_save(&self) {
        let mut totals = Tally::default();
        totals[Counter::NoCheckmate] = 1;
        let explain = save(&format!("EXPLAIN {}", self.cypher.save), WriterId(0), &totals);
        // Without the plan, the first write is only slower.
        let _ = deadline::call(self.database.rows(explain)).await;
    }
}

fn save(statement: &str, writer: WriterId, totals: &Tally) -> Query {
    let counted = totals.iter().filter(|&(_, count)| count > 0);
    let counts: HashMap<_, _> =
        counted.map(|(counter, count)| (counter.key(), codec::signed(count))).collect();
    query(statement).param("writer", writer.to_string()).param("counts", counts)
}
