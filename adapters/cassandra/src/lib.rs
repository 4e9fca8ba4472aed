//! checkmate's Cassandra store, through the scylla driver.

mod connect;
mod games;
mod model;
mod schema;
mod statistics;

use std::sync::Arc;

use checkmate_ports::outbound::store::StoreError;
use checkmate_store_kit::Namespace;
use checkmate_store_kit::deadline::Detached;
pub use model::model;
/// For tests that look into the database themselves.
#[doc(hidden)]
pub use scylla as driver;

use crate::connect::Database;

/// Keeps the statistics in one partition, and each game in a partition of its own.
pub struct CassandraStore {
    database: Arc<Database>,
    appends: Detached,
}

// Boxed, so that the driver is compiled in this crate alone, and not again in its caller.
#[async_trait::async_trait]
impl CassandraStore {
    /// Connects to a `cassandra://` URL, and creates the keyspace and tables that are missing.
    pub async fn open(url: &str, namespace: &Namespace) -> Result<Self, StoreError> {
        let database = Database::open(url, namespace).await?.into();
        Ok(Self { database, appends: Detached::new(256) })
    }
}
