//! Creates the indexes. Every step can be repeated, so servers that start together need no lock.

use checkmate_ports::outbound::StoreError;
use checkmate_store_kit::{Namespace, format};

use crate::connect::{Database, integer, text};
use crate::schema::{self, Request};

impl Database {
    pub(crate) async fn migrate(&self, namespace: &Namespace) -> Result<(), StoreError> {
        let plan = format::plan(&self.recorded().await?)?;
        for step in plan.steps {
            for collection in schema::collections(namespace) {
                let indexes = schema::indexes(&collection, step);
                if !indexes.is_empty() {
                    self.create_indexes(&collection.name, indexes).await?;
                }
            }
        }
        for (name, number) in plan.records {
            self.record(name, number).await?;
        }
        Ok(())
    }

    pub(crate) async fn recorded(&self) -> Result<Vec<(String, i64)>, StoreError> {
        let formats = self.find(&self.formats, Request::default(), None).await?;
        formats
            .iter()
            .map(|format| Ok((text(format, "_id")?, integer(format, "version")?)))
            .collect()
    }

    pub(crate) async fn record(&self, name: &str, number: i64) -> Result<(), StoreError> {
        // Of two racing inserts one loses, and is then an update.
        while !self.update(&self.formats, schema::record(name, number), true).await? {}
        Ok(())
    }
}
