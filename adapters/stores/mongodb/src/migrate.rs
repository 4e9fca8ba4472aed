//! Creates the indexes and the sums. Every step can be repeated, so servers that start together need no lock.

use checkmate_ports::outbound::StoreResult;
use checkmate_store_kit::catalogue::Repair;
use checkmate_store_kit::format::Step;
use checkmate_store_kit::{Namespace, format};

use crate::{MongoStore, schema};

impl MongoStore {
    pub(crate) async fn migrate(
        &self,
        recorded: &[(String, i64)],
        namespace: &Namespace,
    ) -> StoreResult<()> {
        let plan = format::plan(recorded)?;
        for step in plan.steps {
            for collection in schema::collections(namespace) {
                let indexes = schema::indexes(&collection, step);
                if !indexes.is_empty() {
                    self.database.create_indexes(&collection.name, indexes).await?;
                }
            }
            if step == Step::Sums {
                self.database
                    .upsert_all(&self.database.totals, vec![schema::first_summary()])
                    .await?;
                self.sums.sum_all(self).await?;
            }
        }
        for (name, number) in plan.records {
            self.record(name, number).await?;
        }
        Ok(())
    }
}
