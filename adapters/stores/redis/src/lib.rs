//! checkmate's Redis store, through deadpool-redis.

mod backup;
mod catalogue;
mod connect;
mod games;
mod migrate;
mod model;
mod schema;
mod statistics;
mod topology;

use std::sync::Arc;

use checkmate_store_kit::{Call, Namespace};
/// For tests that look into the database themselves.
pub use deadpool_redis::redis as driver;
pub use model::model;

use crate::connect::Database;
use crate::schema::{Keys, Scripts};

/// Keeps the statistics in hashes, the games in streams, and the catalogue in sorted sets.
pub struct RedisStore {
    database: Arc<Database>,
    keys: Keys,
    scripts: Scripts,
}

impl RedisStore {
    /// Connects to a `redis://`, `redis+sentinel://` or `redis+cluster://` URL, each with `rediss`
    /// for TLS, and records the formats.
    pub fn open<'a>(url: &'a str, namespace: &'a Namespace) -> Call<'a, Self> {
        Box::pin(async move {
            let database = Database::connect(url)?;
            let keys = Keys::new(namespace, database.is_cluster());
            let store = Self { database, keys, scripts: Scripts::new() };
            store.migrate().await?;
            Ok(store)
        })
    }
}
