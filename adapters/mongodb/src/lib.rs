//! checkmate's MongoDB store.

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
pub use mongodb as driver;

use crate::connect::Database;

/// Keeps a document for each writer's statistics, and one for each game.
pub struct MongoStore {
    database: Database,
}

// Boxed, so that the driver is compiled in this crate alone, and not again in its caller.
#[async_trait::async_trait]
impl MongoStore {
    /// Connects to a `mongodb://` or `mongodb+srv://` URL, and creates the indexes that are missing.
    pub async fn open(url: &str, namespace: &Namespace) -> Result<Self, StoreError> {
        let database = Database::connect(url, namespace).await?;
        database.migrate(namespace).await?;
        Ok(Self { database })
    }
}
