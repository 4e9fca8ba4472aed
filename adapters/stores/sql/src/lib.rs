//! checkmate's PostgreSQL and SQLite store, through sea-orm.

mod backup;
mod catalogue;
mod connect;
mod entities;
mod games;
mod marks;
mod migrate;
mod model;
mod postgres;
mod postgres_options;
mod postgres_tls;
mod rows;
mod schema;
mod sqlite;
mod sqlite_file;
mod statements;
mod statistics;
mod sums;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use checkmate_ports::outbound::statistics::WriterId;
use checkmate_ports::outbound::{Store, StoreResult};
use checkmate_store_kit::{Access, Call, Opening, ReadOnly, format};
pub use model::{postgres_model, sqlite_model};
/// For tests that look into the database themselves.
pub use sea_orm as driver;

use crate::connect::Database;
use crate::schema::Tables;

/// Keeps the statistics and the games in six tables.
pub struct SqlStore {
    database: Database,
    tables: Tables,
    /// The last writer that was saved by itself, and whether any has been marked as running.
    alone: Mutex<Option<WriterId>>,
    has_run: AtomicBool,
    /// These are long, and requests wait for them, so they are built once.
    save: sea_orm::Statement,
    raise_running: sea_orm::Statement,
    totals: sea_orm::Statement,
}

impl SqlStore {
    /// Connects to a `postgres://` or `sqlite://` URL, and brings the tables up to date.
    pub fn open(opening: &Opening) -> Call<'_, Arc<dyn Store>> {
        Box::pin(async move {
            let database = Database::connect(opening).await?;
            let opened = Self::on(database.clone(), opening).await;
            if opened.is_err() {
                // The first error is the one to tell.
                let _ = database.close().await;
            }
            opened
        })
    }

    async fn on(database: Database, opening: &Opening) -> StoreResult<Arc<dyn Store>> {
        let mut tables = Tables::new(database.dialect, &opening.namespace);
        let new = |database, tables: Tables| Self {
            database,
            alone: Mutex::default(),
            has_run: AtomicBool::default(),
            save: tables.save(),
            raise_running: tables.raise_running(),
            totals: tables.totals(),
            tables,
        };
        if opening.access == Access::Write {
            database.migrate(&tables).await?;
            database.watch_file(&tables).await?;
            return Ok(Arc::new(new(database, tables)));
        }
        let mut recorded = database.recorded(&tables).await?;
        tables.missing = format::missing(&recorded)?;
        // The other stores record that an upgrade is under way. Here the games themselves show it.
        if !recorded.is_empty() && !database.ask(tables.uncatalogued()).await?.is_empty() {
            recorded.push((format::UPGRADED_MS.into(), 0));
        }
        ReadOnly::over(new(database, tables), &recorded, &opening.namespace)
    }
}

#[async_trait]
impl Store for SqlStore {
    async fn close(&self) -> StoreResult<()> {
        self.stop_running().await;
        self.database.close().await
    }
}
