//! checkmate's Redis store, through deadpool-redis.

mod connect;
mod games;
mod model;
mod schema;
mod statistics;

use checkmate_store_kit::{Namespace, Opening};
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
    delete_if_idle: Script,
}

impl RedisStore {
    /// Connects to a `redis://` or `rediss://` URL, and records the formats if they are missing.
    pub fn open<'a>(url: &'a str, namespace: &'a Namespace) -> Opening<'a, Self> {
        Box::pin(async move {
            let database = Database::connect(url)?;
            let keys = Keys::new(namespace);
            database.migrate(&keys).await?;
            let [save, append, delete_if_idle] =
                [schema::SAVE, schema::APPEND, schema::DELETE_IF_IDLE].map(Script::new);
            Ok(Self { database, keys, save, append, delete_if_idle })
        })
    }
}
