//! Brings the tables up to date in one transaction, under a lock that other servers wait for.

use std::time::Duration;

use checkmate_ports::outbound::StoreResult;
use checkmate_store_kit::format::{self, Plan};
use sea_orm::{ConnectionTrait, DbErr, FromQueryResult};

use crate::connect::{Database, error_code};
use crate::entities::formats;
use crate::schema::{Dialect, Tables};
use crate::sqlite;

/// PostgreSQL's codes for a lock that was not had in time, and for a deadlock.
const CONTENDED: [&str; 2] = ["55P03", "40P01"];

impl Database {
    /// A store that is up to date is only read. The caller's deadline bounds the tries.
    pub(crate) async fn migrate(&self, tables: &Tables) -> StoreResult<()> {
        while !format::plan(&self.recorded(tables).await?)?.steps.is_empty() {
            match self.try_steps(tables).await {
                Err(error) if self.is_contended(&error) => {
                    tokio::time::sleep(Duration::from_millis(200)).await;
                }
                taken => taken.map_err(|error| self.failed(error))?,
            }
        }
        Ok(())
    }

    pub(crate) async fn recorded(&self, tables: &Tables) -> StoreResult<Vec<(String, i64)>> {
        recorded(self.reader(), tables).await.map_err(|error| self.failed(error))
    }

    async fn try_steps(&self, tables: &Tables) -> Result<(), DbErr> {
        let transaction = self.begin().await?;
        if let Some(lock) = tables.lock_schema() {
            transaction.execute_raw(lock).await?;
            // Running servers queue behind our wait for a table, and in a deadlock we give way first.
            transaction.execute_unprepared("SET LOCAL lock_timeout = '500ms'").await?;
        }
        // Another server may have been first. If it was a newer one, the caller finds that next.
        let Plan { steps, records, .. } =
            format::plan(&recorded(&transaction, tables).await?).unwrap_or_default();
        for statement in steps.into_iter().flat_map(|step| tables.statements(step)) {
            transaction.execute_unprepared(&statement).await?;
        }
        // That marker is for a catalogue that cannot tell by itself what it lacks.
        for (data, version) in records.into_iter().filter(|it| it.0 != format::UPGRADED_MS) {
            transaction.execute_raw(tables.record_format(data, version)).await?;
        }
        transaction.commit().await
    }

    fn is_contended(&self, error: &DbErr) -> bool {
        error_code(error).is_some_and(|code| match self.dialect {
            Dialect::Postgres => CONTENDED.contains(&code.as_str()),
            Dialect::Sqlite => sqlite::is_busy_code(&code),
        })
    }
}

async fn recorded(
    connection: &impl ConnectionTrait,
    tables: &Tables,
) -> Result<Vec<(String, i64)>, DbErr> {
    if connection.query_all_raw(tables.find_formats()).await?.is_empty() {
        return Ok(Vec::new());
    }
    let rows = connection.query_all_raw(tables.read_formats()).await?;
    let format = |row| formats::Model::from_query_result(row, "").map(|it| (it.data, it.version));
    rows.iter().map(format).collect()
}
