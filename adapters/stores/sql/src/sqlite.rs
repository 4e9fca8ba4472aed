//! From a URL to pools of connections to one SQLite file.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::{Duration, Instant};

use checkmate_ports::outbound::{StoreError, StoreResult};
use checkmate_store_kit::{deadline, format};
use sea_orm::DatabaseConnection;
use sea_orm::sqlx::sqlite::{
    SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous,
};
use sea_orm::sqlx::{self, ConnectOptions};

/// The pool that writes, the one that reads, and their file.
pub(crate) async fn connect(
    file: &str,
) -> StoreResult<(DatabaseConnection, DatabaseConnection, SqliteFile)> {
    let path = file.trim_start_matches("//").split('?').next().unwrap_or_default();
    if path.is_empty() || path == ":memory:" || file.contains("mode=memory") {
        return Err(StoreError::Misconfigured(
            "name a file, as in sqlite://checkmate.db; the store without one is `memory`".into(),
        ));
    }
    let options = SqliteConnectOptions::from_str(&format!("sqlite:{file}"))
        .map_err(|error| StoreError::Misconfigured(error.to_string()))?
        .create_if_missing(!file.split(['?', '&']).any(|option| option == "mode=rw"))
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full)
        .busy_timeout(deadline::CONNECT)
        .disable_statement_logging();
    let pool = |size| {
        let pool = SqlitePoolOptions::new().max_connections(size).test_before_acquire(false);
        pool.acquire_timeout(deadline::OPEN)
    };
    // The switch to WAL does not wait for another process, whatever the busy timeout.
    let started = Instant::now();
    let writer = loop {
        match pool(1).connect_with(options.clone()).await {
            Ok(writer) => break writer.into(),
            Err(error) if is_busy(&error) && started.elapsed() < deadline::CALL => {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
            Err(error) => return Err(StoreError::Unavailable(format!("{path}: {error}"))),
        }
    };
    let file = SqliteFile::at(options.get_filename());
    // Only the first connection may create the file: a later one would hide that it is gone.
    let reader = pool(4).connect_lazy_with(options.create_if_missing(false)).into();
    Ok((writer, reader, file))
}

fn is_busy(error: &sqlx::Error) -> bool {
    error.as_database_error().and_then(|error| error.code()).is_some_and(|code| is_busy_code(&code))
}

pub(crate) fn is_busy_code(code: &str) -> bool {
    const SQLITE_BUSY: u32 = 5;
    code.parse::<u32>().is_ok_and(|extended| extended & 0xff == SQLITE_BUSY)
}

/// The file that the connections have open. SQLite goes on writing to one that has been deleted or
/// replaced, and reports success.
pub(crate) struct SqliteFile {
    path: PathBuf,
    identity: Option<(u64, u64)>,
}

impl SqliteFile {
    fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), identity: identity(path) }
    }

    /// Fails unless the path still leads to that file.
    pub(crate) fn check(&self) -> StoreResult<()> {
        if identity(&self.path) == self.identity { Ok(()) } else { Err(format::wiped()) }
    }
}

/// The file is not opened for this: closing it again would release SQLite's locks.
#[cfg(unix)]
fn identity(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().ok().map(|file| (file.dev(), file.ino()))
}

/// Windows lets nobody delete a file that is open.
#[cfg(not(unix))]
fn identity(_: &Path) -> Option<(u64, u64)> {
    None
}
