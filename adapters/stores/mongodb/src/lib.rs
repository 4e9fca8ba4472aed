//! checkmate's MongoDB store.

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
pub use mongodb as driver;

use crate::connect::Database;

/// Keeps a document for each writer's statistics, and one for each game.
pub struct MongoStore {
    database: Database,
}

impl MongoStore {
    /// Connects to a `mongodb://` or `mongodb+srv://` URL, and creates the indexes that are missing.
    pub fn open<'a>(url: &'a str, namespace: &'a Namespace) -> Call<'a, Self> {
        Box::pin(async move {
            let store = Self { database: Database::connect(url, namespace).await? };
            store.migrate(namespace).await.map(|()| store)
        })
    }
}
