//! From a URL to pools of connections to one SQLite file.

use std::fs::OpenOptions;
use std::io;
use std::path::Path;
use std::str::FromStr;
use std::time::{Duration, Instant};

use checkmate_ports::outbound::{StoreError, StoreResult};
use checkmate_store_kit::{Access, Options, deadline};
use sea_orm::sqlx::sqlite::{
    SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous,
};
use sea_orm::sqlx::{self, ConnectOptions};

use crate::sqlite_file::{SqliteFile, primary_code};

pub(crate) async fn connect(file: &str, access: Access) -> StoreResult<SqliteFile> {
    let path = file.trim_start_matches("//").split('?').next().unwrap_or_default();
    if path.is_empty() || path == ":memory:" || file.contains("mode=memory") {
        return Err(StoreError::Misconfigured(
            "name a file, as in sqlite://checkmate.db; the store without one is `memory`".into(),
        ));
    }
    Options::read(file.split_once('?').unwrap_or_default().1)
        .allow(&["mode", "cache", "immutable", "vfs"], &[])?;
    // SQLite never creates the file: a later connection would hide that it is gone.
    let options = SqliteConnectOptions::from_str(&format!("sqlite:{file}"))
        .map_err(|error| StoreError::Misconfigured(error.to_string()))?
        .create_if_missing(false)
        .synchronous(SqliteSynchronous::Full)
        // On macOS, `fsync` alone stops at the drive's cache.
        .pragma("fullfsync", "ON")
        .busy_timeout(deadline::CONNECT)
        .disable_statement_logging();
    let options = match access {
        // A connection that is read-only could not remove the log's files again.
        Access::Read => options.pragma("query_only", "ON"),
        // We make the checkpoints. SQLite's own are left for large imports.
        Access::Write => options
            .journal_mode(SqliteJournalMode::Wal)
            .pragma("secure_delete", "ON")
            .pragma("wal_autocheckpoint", "8000"),
    };
    let path = options.get_filename();
    let failed = |error: &dyn std::fmt::Display| format!("{}: {error}", path.display());
    if let Some(folder) =
        path.parent().filter(|it| *it != Path::new("") && !it.try_exists().unwrap_or(true))
    {
        let home =
            if path.starts_with("~") { ", and a URL's `~` is not your home folder" } else { "" };
        let cause = format!("the folder {} does not exist{home}", folder.display());
        return Err(StoreError::Misconfigured(failed(&cause)));
    }
    let must_exist = file.split(['?', '&']).any(|option| ["mode=rw", "mode=ro"].contains(&option));
    if access == Access::Write && !must_exist {
        create(path).map_err(|error| StoreError::Misconfigured(failed(&error)))?;
    }
    if !path.try_exists().unwrap_or(true) {
        return Err(StoreError::Misconfigured(failed(&"there is no such file")));
    }
    if path.is_dir() {
        return Err(StoreError::Misconfigured(failed(&"it is a folder: name a file in it")));
    }
    #[cfg(unix)]
    if access == Access::Write {
        check_writable(path)?;
    }
    // A connection that closes may move the log into the file, so none closes unasked.
    let pool = |size| {
        let pool = SqlitePoolOptions::new().max_connections(size).test_before_acquire(false);
        pool.acquire_timeout(deadline::OPEN).idle_timeout(None).max_lifetime(None)
    };
    // The switch to WAL does not wait for another process, whatever the busy timeout.
    let started = Instant::now();
    let writer = loop {
        match pool(1).connect_with(options.clone()).await {
            Ok(writer) => break writer,
            Err(error) if is_busy(&error) && started.elapsed() < deadline::CALL => {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
            Err(error) if is_busy(&error) => return Err(StoreError::Unavailable(failed(&error))),
            Err(error) => return Err(StoreError::Refused(failed(&error))),
        }
    };
    Ok(SqliteFile::new(path, access, writer, pool(4).connect_lazy_with(options.clone())))
}

/// Only its owner may read a new file, and SQLite gives the log's files the same mode.
fn create(path: &Path) -> io::Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    // Closing a file that SQLite has open would release its locks, so one that exists is not opened.
    match path.try_exists()? {
        true => Ok(()),
        false => options.write(true).create(true).truncate(false).open(path).map(drop),
    }
}

/// SQLite would open the file for reading, name none in its error, and give the log's files its mode.
#[cfg(unix)]
fn check_writable(path: &Path) -> StoreResult<()> {
    use rustix::fs::{Access, access};
    let file = path.canonicalize().unwrap_or_else(|_| path.into());
    let beside = |suffix: &str| {
        let mut path = file.clone();
        path.as_mut_os_string().push(suffix);
        path
    };
    let folder = file.parent().map(Path::to_path_buf);
    for path in ["", "-wal", "-shm"].map(beside).into_iter().chain(folder) {
        if let Err(error) = access(&path, Access::WRITE_OK)
            && path.exists()
        {
            let cause = io::Error::from(error);
            return Err(StoreError::Refused(format!(
                "cannot write to {}: {cause}",
                path.display()
            )));
        }
    }
    Ok(())
}

/// SQLite has no server to wait for, only other processes.
pub(crate) fn failed(message: String, code: Option<&str>) -> StoreError {
    match code {
        Some(code) if !is_busy_code(code) => StoreError::Refused(message),
        _ => StoreError::Unavailable(message),
    }
}

fn is_busy(error: &sqlx::Error) -> bool {
    error.as_database_error().and_then(|error| error.code()).is_some_and(|code| is_busy_code(&code))
}

pub(crate) fn is_busy_code(code: &str) -> bool {
    const SQLITE_BUSY: u32 = 5;
    primary_code(code) == Some(SQLITE_BUSY)
}
