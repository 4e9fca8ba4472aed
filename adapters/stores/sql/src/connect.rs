//! The pools of either database, and the few kinds of call that we make.

use std::sync::Arc;

use checkmate_ports::outbound::{StoreError, StoreResult};
use checkmate_store_kit::deadline::{self, Detached};
use checkmate_store_kit::{Call, Opening, codec};
use sea_orm::{
    ConnectionTrait, DatabaseConnection, DatabaseTransaction, DbErr, FromQueryResult, QueryResult,
    RuntimeErr, SqlErr, SqliteTransactionMode, Statement, TransactionOptions, TransactionTrait,
    TryGetable,
};

use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};

use crate::postgres::{self, RAISE_SYNCHRONOUS_COMMIT, Servers};
use crate::schema::{Dialect, Tables};
use crate::sqlite;
use crate::sqlite_file::SqliteFile;

#[derive(Clone)]
pub(crate) struct Database {
    pub(crate) dialect: Dialect,
    /// SQLite takes one writer at a time, and a queue here is fairer than its own retries.
    writer: DatabaseConnection,
    reader: DatabaseConnection,
    location: Arc<Location>,
    /// Dropped while it begins, a transaction could stay open on a pooled connection.
    transactions: Detached,
    /// When the next piece of bulk work may begin.
    next_turn: Arc<Mutex<Instant>>,
}

enum Location {
    Servers(Arc<Servers>),
    File(Arc<SqliteFile>),
}

impl Database {
    pub(crate) async fn connect(opening: &Opening) -> StoreResult<Self> {
        let (dialect, writer, reader, location) = match opening.url.split_once(':') {
            Some((scheme, file)) if scheme.eq_ignore_ascii_case("sqlite") => {
                let file = sqlite::connect(file, opening.access).await?;
                let (writer, reader) = (file.writer.clone().into(), file.reader.clone().into());
                (Dialect::Sqlite, writer, reader, Location::File(file.into()))
            }
            _ => {
                let (pool, servers) = postgres::connect(opening).await?;
                (Dialect::Postgres, pool.clone(), pool, Location::Servers(servers))
            }
        };
        Ok(Self {
            dialect,
            writer,
            reader,
            location: location.into(),
            transactions: Detached::new(64),
            next_turn: Arc::new(Instant::now().into()),
        })
    }

    pub(crate) fn reader(&self) -> &DatabaseConnection {
        &self.reader
    }

    /// Begins a transaction that will write.
    pub(crate) async fn begin(&self) -> Result<DatabaseTransaction, DbErr> {
        let sqlite_transaction_mode = Some(SqliteTransactionMode::Immediate);
        let options = TransactionOptions { sqlite_transaction_mode, ..Default::default() };
        let transaction = self.writer.begin_with_options(options).await?;
        if self.asks_for_durability() {
            transaction.execute_unprepared(&format!("SELECT {RAISE_SYNCHRONOUS_COMMIT}")).await?;
        }
        Ok(transaction)
    }

    /// Runs one piece of a long job. SQLite's lock has no queue, and other processes only try it now
    /// and then, so it is left free for a quarter of the time.
    pub(crate) async fn in_turn<T>(&self, piece: impl Future<Output = T>) -> T {
        if self.dialect == Dialect::Postgres {
            return piece.await;
        }
        let mut next_turn = self.next_turn.lock().await;
        sleep_until(*next_turn).await;
        let (started, done) = (Instant::now(), piece.await);
        *next_turn = Instant::now() + started.elapsed() / 3;
        done
    }

    /// Runs `work`, which begins and commits a transaction.
    pub(crate) async fn transact<T: Send + 'static, F>(
        &self,
        work: impl FnOnce(Self) -> F,
    ) -> StoreResult<T>
    where
        F: Future<Output = Result<T, DbErr>> + Send + 'static,
    {
        let (database, work) = (self.clone(), work(self.clone()));
        let checked = async move {
            database.check_durability().await?;
            database.note_write(5).await?;
            database.checked(work).await
        };
        self.transactions.call(checked).await
    }

    /// Returns the number of rows changed. A row whose game has just been deleted is none.
    pub(crate) fn execute(&self, statement: Statement) -> Call<'_, u64> {
        self.execute_of_rows(statement, 1)
    }

    /// The same, for a statement that changes about so many `rows`.
    pub(crate) fn execute_of_rows(&self, mut statement: Statement, rows: usize) -> Call<'_, u64> {
        if self.asks_for_durability() {
            statement.sql = format!("{} RETURNING {RAISE_SYNCHRONOUS_COMMIT}", statement.sql);
        }
        let is_orphan = |error: &DbErr| {
            matches!(error.sql_err(), Some(SqlErr::ForeignKeyConstraintViolation(_)))
        };
        Box::pin(async move {
            self.check_durability().await?;
            self.note_write(rows.div_ceil(2) as u32).await?;
            let changed = async {
                match self.writer.execute_raw(statement).await {
                    Err(error) if is_orphan(&error) => Ok(0),
                    result => Ok(result?.rows_affected()),
                }
            };
            self.checked(changed).await
        })
    }

    /// Runs statements in one transaction. Returns the number of rows that the last one changed.
    pub(crate) async fn execute_all(&self, statements: Vec<Statement>) -> StoreResult<u64> {
        self.transact(|database| async move {
            let (transaction, mut changed) = (database.begin().await?, 0);
            for statement in statements {
                changed = transaction.execute_raw(statement).await?.rows_affected();
            }
            transaction.commit().await.map(|()| changed)
        })
        .await
    }

    /// Runs a query within the deadline of one call.
    pub(crate) fn ask(&self, statement: Statement) -> Call<'_, Vec<QueryResult>> {
        Box::pin(deadline::call(self.query(statement)))
    }

    pub(crate) fn query(&self, statement: Statement) -> Call<'_, Vec<QueryResult>> {
        Box::pin(self.checked(self.reader.query_all_raw(statement)))
    }

    pub(crate) async fn find<M: FromQueryResult>(
        &self,
        statement: Statement,
    ) -> StoreResult<Vec<M>> {
        models(&self.query(statement).await?)
    }

    /// SQLite's file is looked at first too, since a write to a stranger's file would damage it.
    async fn checked<T>(&self, work: impl Future<Output = Result<T, DbErr>>) -> StoreResult<T> {
        self.check_file().await?;
        let result = work.await;
        self.check_file().await?;
        result.map_err(|error| self.failed(error))
    }

    fn file(&self) -> Option<&Arc<SqliteFile>> {
        if let Location::File(file) = &*self.location { Some(file) } else { None }
    }

    async fn check_file(&self) -> StoreResult<()> {
        let Some(file) = self.file() else { return Ok(()) };
        file.check().await
    }

    async fn note_write(&self, statements: u32) -> StoreResult<()> {
        if let Some(file) = self.file() {
            file.note_write(statements).await?;
        }
        Ok(())
    }

    pub(crate) async fn watch_file(&self, tables: &Tables) -> StoreResult<()> {
        let Some(file) = self.file() else { return Ok(()) };
        file.watch(tables.name(crate::entities::formats::Entity)).await
    }

    /// A database server looks after its own files.
    pub(crate) async fn check_integrity(&self) -> StoreResult<()> {
        let Some(file) = self.file() else { return Ok(()) };
        file.check_integrity("integrity_check").await
    }

    pub(crate) async fn empty_write_ahead_log(&self) {
        if let Some(file) = self.file() {
            file.checkpoint("TRUNCATE").await;
        }
    }

    pub(crate) async fn close(&self) -> StoreResult<()> {
        let Some(file) = self.file() else { return Ok(()) };
        file.close().await
    }

    fn asks_for_durability(&self) -> bool {
        matches!(&*self.location, Location::Servers(servers) if servers.durability.is_wanted())
    }

    pub(crate) async fn check_durability(&self) -> StoreResult<()> {
        let Location::Servers(servers) = &*self.location else { return Ok(()) };
        servers.check_durability().await
    }

    pub(crate) fn failed(&self, error: DbErr) -> StoreError {
        match &*self.location {
            Location::Servers(servers) => servers.failed(&error, error_code(&error).as_deref()),
            Location::File(_) => sqlite::failed(error.to_string(), error_code(&error).as_deref()),
        }
    }
}

/// The database's own code for an error.
pub(crate) fn error_code(error: &DbErr) -> Option<String> {
    let (DbErr::Conn(cause) | DbErr::Exec(cause) | DbErr::Query(cause)) = error else {
        return None;
    };
    let RuntimeErr::SqlxError(cause) = cause else { return None };
    Some(cause.as_database_error()?.code()?.into_owned())
}

fn models<M: FromQueryResult>(rows: &[QueryResult]) -> StoreResult<Vec<M>> {
    let damaged = |error: DbErr| StoreError::Corrupt(error.to_string());
    rows.iter().map(|row| M::from_query_result(row, "").map_err(damaged)).collect()
}

pub(crate) fn cell<T: TryGetable>(row: &QueryResult, column: &str) -> StoreResult<T> {
    row.try_get("", column).map_err(|_| codec::damaged(column))
}
