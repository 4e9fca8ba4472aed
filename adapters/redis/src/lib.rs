//! checkmate's Redis store, through deadpool-redis.

mod connect;
mod games;
mod model;
mod schema;
mod statistics;

use checkmate_ports::outbound::store::StoreError;
use checkmate_store_kit::Namespace;
/// For tests that look into the database themselves.
#[doc(hidden)]
pub use deadpool_redis::redis as driver;
use deadpool_redis::redis::Script;
pub use model::model;

use crate::connect::Database;
use crate::schema::Keys;

/// Keeps the statistics in hashes and the games in streams.
pub struct RedisStore {
    database: Database,
    keys: Keys,
    save: Script,
    append: Script,
}

// Boxed, so that the driver is compiled in this crate alone, and not again in its caller.
#[async_trait::async_trait]
impl RedisStore {
    /// Connects to a `redis://` or `rediss://` URL, and records the formats if they are missing.
    pub async fn open(url: &str, namespace: &Namespace) -> Result<Self, StoreError> {
        let database = Database::connect(url)?;
        let keys = Keys::new(namespace);
        database.migrate(&keys).await?;
        let (save, append) = (Script::new(schema::SAVE), Script::new(schema::APPEND));
        Ok(Self { database, keys, save, append })
    }
}
