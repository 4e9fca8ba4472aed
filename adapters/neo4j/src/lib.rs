//! checkmate's Neo4j store, through neo4rs.

mod connect;
mod games;
mod model;
mod schema;
mod statistics;

use checkmate_ports::outbound::store::StoreError;
use checkmate_store_kit::Namespace;
pub use model::model;
/// For tests that look into the database themselves.
#[doc(hidden)]
pub use neo4rs as driver;

use crate::connect::Database;
use crate::schema::Cypher;

/// Keeps the statistics and the games as a graph.
pub struct Neo4jStore {
    database: Database,
    cypher: Cypher,
}

// Boxed, so that the driver is compiled in this crate alone, and not again in its caller.
#[async_trait::async_trait]
impl Neo4jStore {
    /// Connects to a `neo4j://` or `bolt://` URL, and creates the constraints that are missing.
    pub async fn open(url: &str, namespace: &Namespace) -> Result<Self, StoreError> {
        let store = Self { database: Database::connect(url)?, cypher: Cypher::new(namespace) };
        store.database.migrate(&store.cypher).await?;
        store.plan_save().await;
        Ok(store)
    }
}
