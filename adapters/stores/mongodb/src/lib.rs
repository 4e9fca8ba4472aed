//! checkmate's MongoDB store.

mod backup;
mod catalogue;
mod connect;
mod games;
mod migrate;
mod model;
mod schema;
mod statistics;

use checkmate_store_kit::{Namespace, Opening};
pub use model::model;
/// For tests that look into the database themselves.
pub use mongodb as driver;

use crate::connect::Database;

/// Keeps a document for each writer's statistics, and one for each game.
pub struct MongoStore {
    database: Database,
}

impl MongoStore {
    /// Connects to a `mongodb://` or `mongodb+srv://` URL, and creates the indexes that are missing.
    pub fn open<'a>(url: &'a str, namespace: &'a Namespace) -> Opening<'a, Self> {
        Box::pin(async move {
            let database = Database::connect(url, namespace).await?;
            database.migrate(namespace).await?;
            Ok(Self { database })
        })
    }
}
