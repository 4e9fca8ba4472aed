//! checkmate's Cassandra store, through the scylla driver.

mod backup;
mod catalogue;
mod connect;
mod games;
mod migrate;
mod model;
mod schema;
mod statistics;

use std::sync::Arc;
use std::sync::atomic::AtomicI64;

use checkmate_store_kit::deadline::Detached;
use checkmate_store_kit::{Call, Namespace};
pub use model::model;
/// For tests that look into the database themselves.
pub use scylla as driver;

use crate::connect::Database;

/// Keeps each day's statistics, and each game, in a partition of its own.
pub struct CassandraStore {
    database: Arc<Database>,
    appends: Detached,
    /// The number of the day that this process last put among the days.
    known_day: AtomicI64,
}

impl CassandraStore {
    /// Connects to a `cassandra://` URL, and creates the keyspace and tables that are missing.
    pub fn open<'a>(url: &'a str, namespace: &'a Namespace) -> Call<'a, Self> {
        Box::pin(async move {
            let database = Arc::new(Database::open(url, namespace).await?);
            tokio::spawn(catalogue::prune_periods(Arc::downgrade(&database)));
            Ok(Self { database, appends: Detached::new(256), known_day: AtomicI64::new(0) })
        })
    }
}
