//! A row for each writer, raised by an upsert and summed on reading.

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::store::{StatisticsStore, StoreError, WriterId};
use checkmate_store_kit::{codec, deadline};

use crate::SqlStore;
use crate::connect::cell;

#[async_trait]
impl StatisticsStore for SqlStore {
    fn name(&self) -> &'static str {
        self.tables.dialect.pick("postgres", "sqlite")
    }

    async fn save(&self, writer: WriterId, totals: &Tally) -> Result<(), StoreError> {
        let save = self.tables.save(writer.to_string(), totals);
        deadline::call(self.database.execute(save)).await.map(drop)
    }

    async fn totals(&self) -> Result<Tally, StoreError> {
        let sums = deadline::call(self.database.query(self.tables.totals())).await?;
        codec::tally(|key| sums.first().map_or(Ok(None), |sums| cell(sums, key)))
    }

    async fn ping(&self) -> Result<(), StoreError> {
        deadline::call(self.database.query(self.tables.read_formats())).await.map(drop)
    }
}
