//! checkmate's MongoDB store.

mod backup;
mod catalogue;
mod connect;
mod games;
mod marks;
mod migrate;
mod model;
mod options;
mod schema;
mod statistics;

use std::sync::Arc;

use async_trait::async_trait;
use checkmate_ports::outbound::{Store, StoreResult};
use checkmate_store_kit::catalogue::Repair;
use checkmate_store_kit::sums::Sums;
use checkmate_store_kit::{Access, Call, Opening, ReadOnly};
pub use model::model;
/// For tests that look into the database themselves.
pub use mongodb as driver;

use crate::connect::Database;

/// Keeps a document for each writer's statistics, and one for each game.
pub struct MongoStore {
    database: Database,
    sums: Sums,
}

impl MongoStore {
    /// Connects to a `mongodb://` or `mongodb+srv://` URL, and creates the indexes that are missing.
    pub fn open(opening: &Opening) -> Call<'_, Arc<dyn Store>> {
        Box::pin(async move {
            let Opening { url, namespace, access, .. } = opening;
            let store =
                Self { database: Database::connect(url, namespace).await?, sums: Sums::default() };
            let recorded = store.recorded().await?;
            if *access == Access::Read {
                return ReadOnly::over(store, &recorded, namespace);
            }
            store.migrate(&recorded, namespace).await?;
            Ok(Arc::new(store) as _)
        })
    }
}

#[async_trait]
impl Store for MongoStore {
    async fn close(&self) -> StoreResult<()> {
        self.sums.close(self).await;
        Ok(())
    }
}
