//! checkmate's Neo4j store, through neo4rs.

mod backup;
mod catalogue;
mod connect;
mod games;
mod migrate;
mod model;
mod schema;
mod statistics;

use checkmate_store_kit::{Call, Namespace};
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
    pub fn open<'a>(url: &'a str, namespace: &'a Namespace) -> Call<'a, Self> {
        Box::pin(async move {
            let store = Self { database: Database::connect(url)?, cypher: Cypher::new(namespace) };
            store.database.migrate(&store.cypher).await?;
            store.plan_save().await;
            Ok(store)
        })
    }
}
