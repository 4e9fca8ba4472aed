//! The file that SQLite's connections have open: is it still ours, and how is it left?
//!
//! SQLite goes on writing to a file that has been deleted, replaced or overwritten, and reports
//! success. The first two change the file's identity. An overwrite changes only its time, as every
//! checkpoint does. So a stamp is raised before and after each checkpoint, and the file, read without
//! its log, must never show an earlier one.

use std::fs::{self, Metadata};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use checkmate_ports::outbound::{StoreError, StoreResult};
use checkmate_store_kit::{Access, Call, format};
use sea_orm::sqlx::sqlite::SqliteConnectOptions;
use sea_orm::sqlx::{self, AssertSqlSafe, ConnectOptions, Connection, SqlitePool};
use tokio::sync::Mutex;

/// More checkpoints than other servers make between two looks. A file's first stamp is random, so
/// another store's is not within this.
const MOST_CHECKPOINTS: i64 = 1 << 24;
/// We make the checkpoints, so as to stamp them. This is about SQLite's own thousand pages.
const WRITES_A_CHECKPOINT: u32 = 400;

pub(crate) struct SqliteFile {
    pub(crate) writer: SqlitePool,
    pub(crate) reader: SqlitePool,
    path: PathBuf,
    access: Access,
    identity: Option<Identity>,
    watch: OnceLock<Watch>,
    writes: AtomicU32,
}

type Identity = (u64, u64);

struct Watch {
    /// The table of the formats, which has the stamp.
    table: String,
    log_identity: Option<Identity>,
    seen: Arc<Mutex<Seen>>,
}

/// The file as it was when it was last found to be ours.
#[derive(Default)]
struct Seen {
    modified: Option<SystemTime>,
    contents: Option<Contents>,
}

#[derive(Clone, Copy)]
struct Contents {
    stamp: i64,
    schema_version: i64,
}

impl SqliteFile {
    pub(crate) fn new(path: &Path, access: Access, writer: SqlitePool, reader: SqlitePool) -> Self {
        let identity = path.metadata().ok().as_ref().and_then(identity);
        Self {
            writer,
            reader,
            path: path.to_owned(),
            access,
            identity,
            watch: OnceLock::new(),
            writes: 0.into(),
        }
    }

    /// From now on an overwrite is noticed too.
    pub(crate) async fn watch(self: &Arc<Self>, table: String) -> StoreResult<()> {
        self.raise_stamp(&table).await.map_err(unavailable)?;
        self.run("PRAGMA wal_checkpoint(PASSIVE)".into()).await.map_err(unavailable)?;
        let log_identity = self.beside("-wal").metadata().ok().as_ref().and_then(identity);
        self.watch.get_or_init(|| Watch { table, log_identity, seen: Arc::default() });
        self.check().await
    }

    /// Fails unless the path still leads to the database that was opened.
    pub(crate) fn check(self: &Arc<Self>) -> Call<'_, ()> {
        Box::pin(async move {
            let file = self.path.metadata().ok().filter(|file| identity(file) == self.identity);
            let modified = file.ok_or_else(format::wiped)?.modified().ok();
            let Some(watch) = self.watch.get() else { return Ok(()) };
            let mut seen = Arc::clone(&watch.seen).lock_owned().await;
            if seen.modified == modified {
                return Ok(());
            }
            // It may outlast a call's deadline, and must then not start again.
            let (file, table) = (Arc::clone(self), watch.table.clone());
            let look = async move {
                let contents = file.recognise(&table, seen.contents).await?;
                *seen = Seen { modified, contents };
                // On a full disk the file is still ours, and can be read.
                let _ = file.raise_stamp(&table).await;
                Ok(())
            };
            tokio::spawn(look).await.map_err(unavailable)?
        })
    }

    /// What the file holds now, if it follows from what it held `before`.
    async fn recognise(
        &self,
        table: &str,
        before: Option<Contents>,
    ) -> StoreResult<Option<Contents>> {
        let now = match self.read_without_log(table).await {
            Err(error) if !is_wrong_contents(&error) => return Err(unavailable(error)),
            read => read.ok(),
        };
        // Another process may have kept the first stamp from reaching the file.
        let Some(before) = before else { return Ok(now) };
        let follows = |now: &Contents| {
            (0..MOST_CHECKPOINTS).contains(&now.stamp.wrapping_sub(before.stamp))
                && now.schema_version >= before.schema_version
        };
        let now = now.filter(follows).ok_or_else(format::wiped)?;
        // A copy that `VACUUM INTO` has just made has our stamp, and pages that do not fit our log.
        // A change of our own schema would have come through that log, and so reached the writer.
        if now.schema_version != before.schema_version {
            let seen = sqlx::query_scalar("PRAGMA schema_version").fetch_one(&self.writer).await;
            if now.schema_version > seen.map_err(unavailable)? {
                return Err(format::wiped());
            }
            self.check_integrity("quick_check").await.map_err(|error| match error {
                StoreError::Corrupt(_) => format::wiped(),
                other => other,
            })?;
        }
        Ok(Some(now))
    }

    async fn read_without_log(&self, table: &str) -> Result<Contents, sqlx::Error> {
        // In the middle of a checkpoint the header may count pages that the file lacks.
        let options = SqliteConnectOptions::new().filename(&self.path).read_only(true);
        let options = options.immutable(true).pragma("writable_schema", "ON");
        let mut connection = options.disable_statement_logging().connect().await?;
        let read = format!(
            "SELECT version, schema_version FROM {table}, pragma_schema_version WHERE data = 'stamp'"
        );
        let found = sqlx::query_as(AssertSqlSafe(read)).fetch_one(&mut connection).await;
        connection.close().await?;
        found.map(|(stamp, schema_version)| Contents { stamp, schema_version })
    }

    async fn raise_stamp(&self, table: &str) -> Result<(), sqlx::Error> {
        let first = RandomState::new().hash_one(table) >> 2;
        self.run(format!(
            "INSERT INTO {table} VALUES ('stamp', {first}) ON CONFLICT DO UPDATE SET version = version + 1"
        ))
        .await
    }

    /// Runs `quick_check` or `integrity_check`. Both read the whole file.
    pub(crate) async fn check_integrity(&self, check: &str) -> StoreResult<()> {
        let check = sqlx::query_scalar(AssertSqlSafe(format!("PRAGMA {check}(1)")));
        // On a new connection, which remembers no page.
        let mut connection = self.reader.connect_options().connect().await.map_err(unavailable)?;
        let found = check.fetch_one(&mut connection).await;
        connection.close().await.map_err(unavailable)?;
        let fault: String = match found {
            Ok(found) if found == "ok" => return Ok(()),
            Ok(fault) => fault,
            Err(error) if is_wrong_contents(&error) => error.to_string(),
            Err(error) => return Err(unavailable(error)),
        };
        Err(StoreError::Corrupt(format!("SQLite says: {}", fault.replace('\n', " "))))
    }

    /// Counts a write of about so many statements, and now and then makes a checkpoint.
    pub(crate) async fn note_write(self: &Arc<Self>, statements: u32) -> StoreResult<()> {
        if self.writes.fetch_add(statements, Relaxed) >= WRITES_A_CHECKPOINT {
            self.check().await?;
            self.checkpoint("PASSIVE").await;
        }
        Ok(())
    }

    /// Moves the log into the file, and with `TRUNCATE` empties it, unless a reader is in the way.
    pub(crate) async fn checkpoint(&self, mode: &str) {
        self.writes.store(0, Relaxed);
        let checkpoint = async {
            if let Some(watch) = self.watch.get() {
                self.raise_stamp(&watch.table).await?;
            }
            self.run(format!("PRAGMA wal_checkpoint({mode})")).await
        };
        if let Err(error) = checkpoint.await {
            tracing::debug!(%error, "cannot make a checkpoint for now");
        }
    }

    /// The last connection to close moves the log into the file, and removes the log's files.
    pub(crate) async fn close(self: &Arc<Self>) -> StoreResult<()> {
        if self.writer.is_closed() {
            return Ok(());
        }
        if self.check().await == Err(format::wiped()) {
            return self.abandon();
        }
        // One pool after the other, or each connection might leave that work to another.
        self.reader.close().await;
        let checkpoint = match self.access {
            Access::Read => Ok(()),
            Access::Write => self.run("PRAGMA wal_checkpoint(PASSIVE)".into()).await,
        };
        self.writer.close().await;
        checkpoint.map_err(unavailable)
    }

    /// Keeps our log away from the file that has taken the place of ours, which it would damage.
    fn abandon(&self) -> StoreResult<()> {
        std::mem::forget((self.writer.clone(), self.reader.clone()));
        let (log, aside) = (self.beside("-wal"), self.beside("-wal.old"));
        let is_ours =
            |watch: &Watch| log.metadata().is_ok_and(|it| identity(&it) == watch.log_identity);
        if self.watch.get().is_some_and(is_ours) {
            fs::rename(&log, &aside)
                .and_then(|()| fs::remove_file(self.beside("-shm")))
                .map_err(unavailable)?;
            tracing::warn!(log = %aside.display(), "the store's file was replaced, so its log is set aside");
        }
        Ok(())
    }

    /// SQLite follows links before it names the log's files.
    fn beside(&self, suffix: &str) -> PathBuf {
        let mut path = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        path.as_mut_os_string().push(suffix);
        path
    }

    async fn run(&self, statement: String) -> Result<(), sqlx::Error> {
        sqlx::raw_sql(AssertSqlSafe(statement)).execute(&self.writer).await.map(drop)
    }
}

/// Whether the file could be read, and is not what it should be.
fn is_wrong_contents(error: &sqlx::Error) -> bool {
    const NO_SUCH_TABLE: u32 = 1;
    const CORRUPT: u32 = 11;
    const NOT_A_DATABASE: u32 = 26;
    let code = error.as_database_error().and_then(|error| primary_code(&error.code()?));
    matches!(error, sqlx::Error::RowNotFound)
        || matches!(code, Some(NO_SUCH_TABLE | CORRUPT | NOT_A_DATABASE))
}

/// The kind of error that one of SQLite's extended codes belongs to.
pub(crate) fn primary_code(code: &str) -> Option<u32> {
    code.parse::<u32>().ok().map(|extended| extended & 0xff)
}

fn unavailable(error: impl ToString) -> StoreError {
    StoreError::Unavailable(error.to_string())
}

/// The file is not opened for this: closing it again would release SQLite's locks.
#[cfg(unix)]
fn identity(file: &Metadata) -> Option<Identity> {
    use std::os::unix::fs::MetadataExt;
    Some((file.dev(), file.ino()))
}

/// Windows lets nobody delete a file that is open.
#[cfg(not(unix))]
fn identity(_: &Metadata) -> Option<Identity> {
    None
}
