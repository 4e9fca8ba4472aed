//! A document for each writer, raised with `$max` and summed on reading.

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::store::{StatisticsStore, StoreError, WriterId};
use checkmate_store_kit::{codec, deadline};

use crate::connect::integer;
use crate::{MongoStore, schema};

#[async_trait]
impl StatisticsStore for MongoStore {
    fn name(&self) -> &'static str {
        "mongodb"
    }

    async fn save(&self, writer: WriterId, totals: &Tally) -> Result<(), StoreError> {
        let save =
            schema::save(&writer.to_string(), |counter| codec::signed(totals[counter]).into());
        deadline::call(async {
            // The writer's document is nearly always there. Of two racing inserts one loses, and
            // is then an update.
            let (database, mut inserts) = (&self.database, false);
            while !database.update(&database.writers, save.clone(), inserts).await? {
                database.check_formats().await?;
                inserts = true;
            }
            Ok(())
        })
        .await
    }

    async fn totals(&self) -> Result<Tally, StoreError> {
        let sums = self.database.aggregate(&self.database.writers, schema::totals()).await?;
        codec::tally(|key| sums.first().map(|sums| integer(sums, key)).transpose())
    }

    async fn ping(&self) -> Result<(), StoreError> {
        self.database.check_formats().await
    }
}
