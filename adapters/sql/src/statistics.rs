//! A row for each writer, raised by an upsert and summed on reading.

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::store::{StatisticsStore, StoreError, WriterId};
use checkmate_store_kit::{codec, deadline};
use sea_orm::Statement;

use crate::SqlStore;
use crate::connect::cell;

#[async_trait]
impl StatisticsStore for SqlStore {
    fn name(&self) -> &'static str {
        self.tables.dialect.pick("postgres", "sqlite")
    }

    async fn save(&self, writer: WriterId, totals: &Tally) -> Result<(), StoreError> {
        let counts = totals.iter().map(|(_, count)| codec::signed(count).into());
        let values = [writer.to_string().into()].into_iter().chain(counts);
        let save = Statement::from_sql_and_values(self.save.db_backend, &self.save.sql, values);
        deadline::call(self.database.execute(save)).await.map(drop)
    }

    async fn totals(&self) -> Result<Tally, StoreError> {
        let sums = deadline::call(self.database.query(self.totals.clone())).await?;
        codec::tally(|key| sums.first().map_or(Ok(None), |sums| cell(sums, key)))
    }

    async fn ping(&self) -> Result<(), StoreError> {
        deadline::call(self.database.query(self.tables.read_formats())).await.map(drop)
    }
}
