//! Creates the indexes. Every step can be repeated, so servers that start together need no lock.

use checkmate_ports::outbound::StoreResult;
use checkmate_store_kit::catalogue::Repair;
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
        }
        for (name, number) in plan.records {
            self.record(name, number).await?;
        }
        Ok(())
    }
}
