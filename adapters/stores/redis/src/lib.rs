//! checkmate's Redis store, through deadpool-redis.

mod backup;
mod catalogue;
mod connect;
mod durability;
mod games;
mod marks;
mod migrate;
mod model;
mod schema;
mod statistics;
mod topology;

use std::sync::Arc;

use async_trait::async_trait;
use checkmate_ports::outbound::{Store, StoreResult};
use checkmate_store_kit::catalogue::Repair;
use checkmate_store_kit::{Access, Call, Opening, ReadOnly};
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
    pub fn open(opening: &Opening) -> Call<'_, Arc<dyn Store>> {
        Box::pin(async move {
            let (database, keys) = Database::connect(opening)?;
            let store = Self { database, keys, scripts: Scripts::new() };
            let recorded = store.recorded().await?;
            if opening.access == Access::Read {
                return ReadOnly::over(store, &recorded, &opening.namespace);
            }
            store.migrate(&recorded).await?;
            Ok(Arc::new(store) as _)
        })
    }
}

#[async_trait]
impl Store for RedisStore {
    async fn close(&self) -> StoreResult<()> {
        Ok(())
    }
}
