//! Creates the constraints, the indexes and the counters. Every step can be repeated, so servers
//! that start together need no lock.

use std::time::{Duration, Instant};

use checkmate_ports::outbound::StoreResult;
use checkmate_store_kit::format;
use checkmate_store_kit::{codec, deadline};
use neo4rs::{Error, Query, query};

use crate::connect::{Database, code};
use crate::schema::Cypher;

impl Database {
    pub(crate) async fn migrate(
        &self,
        recorded: &[(String, i64)],
        cypher: &Cypher,
    ) -> StoreResult<()> {
        let plan = format::plan(recorded)?;
        for step in plan.steps {
            for statement in cypher.schema(step) {
                self.change(Query::new(statement)).await?;
            }
        }
        for (name, number) in plan.records {
            self.change(cypher.record(name, number)).await?;
        }
        Ok(())
    }

    pub(crate) async fn recorded(&self, cypher: &Cypher) -> StoreResult<Vec<(String, i64)>> {
        let rows = self.rows(query(&cypher.read_formats)).await?;
        let formats = rows.iter().map(|row| row.get("data").ok().zip(row.get("version").ok()));
        formats.collect::<Option<_>>().ok_or_else(|| codec::damaged("version"))
    }

    async fn change(&self, change: Query) -> StoreResult<()> {
        let started = Instant::now();
        while let Err(error) = self.try_rows(change.clone()).await {
            if !is_race(&error) || started.elapsed() > 2 * deadline::CALL {
                return Err(self.failed(&error));
            }
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        Ok(())
    }
}

/// Whether another server may be making the same change.
fn is_race(error: &Error) -> bool {
    code(error).contains(".TransientError.") || code(error).contains(".Schema.")
}
