//! checkmate's PostgreSQL and SQLite store, through sea-orm.
//!
//! Table names carry the namespace, which is known only at run time, so statements are built once
//! from `schema`'s definitions instead of from sea-orm's static entities.

mod connect;
mod games;
mod model;
mod schema;
mod statistics;

use checkmate_store_kit::deadline::Detached;
use checkmate_store_kit::{Namespace, Opening};
pub use model::{postgres_model, sqlite_model};
/// For tests that look into the database themselves.
#[doc(hidden)]
pub use sea_orm as driver;

use crate::connect::Database;
use crate::schema::Sql;

/// Keeps the statistics and the games in four tables.
pub struct SqlStore {
    database: Database,
    sql: Sql,
    transactions: Detached,
}

impl SqlStore {
    /// Connects to a `postgres://` or `sqlite://` URL, and creates the tables that are missing.
    pub fn open<'a>(url: &'a str, namespace: &'a Namespace) -> Opening<'a, Self> {
        Box::pin(async move {
            let database = Database::connect(url).await?;
            let sql = Sql::new(database.dialect, namespace);
            database.migrate(&sql).await?;
            Ok(Self { database, sql, transactions: Detached::new(64) })
        })
    }
}
