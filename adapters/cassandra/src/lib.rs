//! checkmate's Cassandra store, through the scylla driver.

mod connect;
mod games;
mod model;
mod schema;
mod statistics;

use std::sync::Arc;

use checkmate_store_kit::deadline::Detached;
use checkmate_store_kit::{Namespace, Opening};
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

impl CassandraStore {
    /// Connects to a `cassandra://` URL, and creates the keyspace and tables that are missing.
    pub fn open<'a>(url: &'a str, namespace: &'a Namespace) -> Opening<'a, Self> {
        Box::pin(async move {
            let database = Database::open(url, namespace).await?.into();
            Ok(Self { database, appends: Detached::new(256) })
        })
    }
}
