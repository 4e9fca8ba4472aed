//! checkmate's PostgreSQL and SQLite store, through sea-orm.

mod backup;
mod catalogue;
mod connect;
mod entities;
mod games;
mod migrate;
mod model;
mod postgres;
mod rows;
mod schema;
mod sqlite;
mod statements;
mod statistics;

use checkmate_store_kit::{Call, Namespace};
pub use model::{postgres_model, sqlite_model};
/// For tests that look into the database themselves.
pub use sea_orm as driver;

use crate::connect::Database;
use crate::schema::Tables;

/// Keeps the statistics and the games in four tables.
pub struct SqlStore {
    database: Database,
    tables: Tables,
    /// These two are long, and a verdict waits for the first, so they are built once.
    save: sea_orm::Statement,
    totals: sea_orm::Statement,
}

impl SqlStore {
    /// Connects to a `postgres://` or `sqlite://` URL, and brings the tables up to date.
    pub fn open<'a>(url: &'a str, namespace: &'a Namespace) -> Call<'a, Self> {
        Box::pin(async move {
            let database = Database::connect(url).await?;
            let tables = Tables::new(database.dialect, namespace);
            database.migrate(&tables).await?;
            Ok(Self { database, save: tables.save(), totals: tables.totals(), tables })
        })
    }
}
