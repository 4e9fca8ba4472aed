//! checkmate's Neo4j store, through neo4rs.

mod backup;
mod catalogue;
mod connect;
mod games;
mod marks;
mod migrate;
mod model;
mod schema;
mod statistics;

use std::sync::Arc;

use async_trait::async_trait;
use checkmate_ports::outbound::{Store, StoreResult};
use checkmate_store_kit::{Access, Call, Opening, ReadOnly};
pub use model::model;
/// For tests that look into the database themselves.
pub use neo4rs as driver;

use crate::connect::Database;
use crate::schema::Cypher;

/// Keeps the statistics and the games as a graph.
pub struct Neo4jStore {
    database: Database,
    cypher: Cypher,
}

impl Neo4jStore {
    /// Connects to a `neo4j://` or `bolt://` URL, and creates the constraints that are missing.
    pub fn open(opening: &Opening) -> Call<'_, Arc<dyn Store>> {
        Box::pin(async move {
            let Opening { url, namespace, access, .. } = opening;
            let store = Self { database: Database::connect(url)?, cypher: Cypher::new(namespace) };
            let recorded = store.database.recorded(&store.cypher).await?;
            if *access == Access::Read {
                return ReadOnly::over(store, &recorded, namespace);
            }
            store.database.migrate(&recorded, &store.cypher).await?;
            store.plan_save().await;
            Ok(Arc::new(store) as _)
        })
    }
}

#[async_trait]
impl Store for Neo4jStore {
    async fn close(&self) -> StoreResult<()> {
        Ok(())
    }
}
