//! The pools of either database, and the few kinds of call that we make.

use std::sync::Arc;

use checkmate_ports::outbound::{StoreError, StoreResult};
use checkmate_store_kit::deadline::{self, Detached};
use checkmate_store_kit::{Address, Call, codec};
use sea_orm::{
    ConnectionTrait, DatabaseConnection, DatabaseTransaction, DbErr, FromQueryResult, QueryResult,
    RuntimeErr, SqlErr, SqliteTransactionMode, Statement, TransactionOptions, TransactionTrait,
    TryGetable,
};

use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};

use crate::postgres::{self, Servers};
use crate::schema::Dialect;
use crate::sqlite::{self, SqliteFile};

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
    File(SqliteFile),
}

impl Database {
    pub(crate) async fn connect(url: &str) -> StoreResult<Self> {
        let (dialect, writer, reader, location) = match url.split_once(':') {
            Some((scheme, file)) if scheme.eq_ignore_ascii_case("sqlite") => {
                let (writer, reader, file) = sqlite::connect(file).await?;
                (Dialect::Sqlite, writer, reader, Location::File(file))
            }
            _ => {
                let (pool, servers) = postgres::connect(Address::parse(url)?).await?;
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
        self.writer.begin_with_options(options).await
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
        self.transactions.call(async move { database.checked(work.await) }).await
    }

    /// Returns the number of rows changed. A row whose game has just been deleted is none.
    pub(crate) fn execute(&self, statement: Statement) -> Call<'_, u64> {
        Box::pin(async move {
            match self.writer.execute_raw(statement).await {
                Err(error)
                    if matches!(
                        error.sql_err(),
                        Some(SqlErr::ForeignKeyConstraintViolation(_))
                    ) =>
                {
                    Ok(0)
                }
                result => Ok(self.checked(result)?.rows_affected()),
            }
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
        Box::pin(async move { self.checked(self.reader.query_all_raw(statement).await) })
    }

    pub(crate) async fn find<M: FromQueryResult>(
        &self,
        statement: Statement,
    ) -> StoreResult<Vec<M>> {
        models(&self.query(statement).await?)
    }

    pub(crate) fn checked<T>(&self, result: Result<T, DbErr>) -> StoreResult<T> {
        if let Location::File(file) = &*self.location {
            file.check()?;
        }
        result.map_err(|error| self.failed(error))
    }

    fn failed(&self, error: DbErr) -> StoreError {
        match &*self.location {
            Location::Servers(servers) => servers.failed(&error, error_code(&error).as_deref()),
            Location::File(_) => StoreError::Unavailable(error.to_string()),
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
