//! From a URL to pools of connections, with the tables in place.

use std::io::ErrorKind;
use std::str::FromStr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use checkmate_ports::outbound::store::StoreError;
use checkmate_store_kit::deadline::Detached;
use checkmate_store_kit::format::{self, Schema};
use checkmate_store_kit::{Address, codec, deadline};
use sea_orm::sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sea_orm::sqlx::sqlite::{
    SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous,
};
use sea_orm::sqlx::{self, ConnectOptions, Connection};
use sea_orm::{
    ConnectionTrait, DatabaseConnection, DbErr, FromQueryResult, QueryResult, SqlErr,
    SqliteTransactionMode, Statement, TransactionOptions, TransactionTrait, TryGetable,
};

use crate::entities::formats;
use crate::schema::{Dialect, Tables};
use crate::sqlite_file::SqliteFile;

/// The options that sqlx reads. It would log any other with its value, which may be a password.
#[rustfmt::skip]
const POSTGRES_OPTIONS: &[&str] = &[
    "sslmode", "sslrootcert", "sslcert", "sslkey", "ssl-mode", "ssl-root-cert", "ssl-ca", "ssl-cert",
    "ssl-key", "host", "hostaddr", "port", "dbname", "user", "password", "application_name",
    "options", "statement-cache-capacity",
];

#[derive(Clone)]
pub(crate) struct Database {
    pub(crate) dialect: Dialect,
    /// SQLite takes one writer at a time, and a queue here is fairer than its own retries.
    writer: DatabaseConnection,
    reader: DatabaseConnection,
    place: Arc<Place>,
    /// Dropped while it begins, a transaction could stay open on a pooled connection.
    transactions: Detached,
}

enum Place {
    Server(Address),
    File(SqliteFile),
}

impl Database {
    pub(crate) async fn connect(url: &str) -> Result<Self, StoreError> {
        match url.split_once(':') {
            Some((scheme, file)) if scheme.eq_ignore_ascii_case("sqlite") => sqlite(file).await,
            _ => postgres(Address::parse(url)?).await,
        }
    }

    fn new(writer: DatabaseConnection, reader: DatabaseConnection, place: Place) -> Self {
        let dialect = if let Place::File(_) = place { Dialect::Sqlite } else { Dialect::Postgres };
        Self { dialect, writer, reader, place: place.into(), transactions: Detached::new(64) }
    }

    /// Creates the tables in one transaction, under a lock that other servers wait for.
    pub(crate) async fn migrate(&self, tables: &Tables) -> Result<(), StoreError> {
        let failed = |error| self.failed(error);
        let sqlite_transaction_mode = Some(SqliteTransactionMode::Immediate);
        let options = TransactionOptions { sqlite_transaction_mode, ..Default::default() };
        let transaction = self.writer.begin_with_options(options).await.map_err(failed)?;
        if let Some(lock) = tables.lock_schema() {
            transaction.execute_raw(lock).await.map_err(failed)?;
        }
        let mut recorded = Vec::new();
        if !transaction.query_all_raw(tables.find_formats()).await.map_err(failed)?.is_empty() {
            let rows = transaction.query_all_raw(tables.read_formats()).await.map_err(failed)?;
            let formats: Vec<formats::Model> = models(&rows)?;
            recorded.extend(formats.into_iter().map(|format| (format.data, format.version)));
        }
        if format::check(&recorded)? == Schema::Missing {
            for statement in tables.create() {
                transaction.execute_unprepared(&statement).await.map_err(failed)?;
            }
            for (data, version) in format::CURRENT {
                transaction
                    .execute_raw(tables.record_format(data, version))
                    .await
                    .map_err(failed)?;
            }
        }
        transaction.commit().await.map_err(failed)
    }

    /// Returns the number of rows changed. A row whose game has just been deleted is none.
    pub(crate) async fn execute(&self, statement: Statement) -> Result<u64, StoreError> {
        match self.writer.execute_raw(statement).await {
            Err(error)
                if matches!(error.sql_err(), Some(SqlErr::ForeignKeyConstraintViolation(_))) =>
            {
                Ok(0)
            }
            result => Ok(self.checked(result)?.rows_affected()),
        }
    }

    /// Runs two statements in one transaction. Returns the number of rows that the second changed.
    pub(crate) async fn execute_both(
        &self,
        first: Statement,
        second: Statement,
    ) -> Result<u64, StoreError> {
        let database = self.clone();
        let transaction = async move {
            let changed = async {
                let transaction = database.writer.begin().await?;
                transaction.execute_raw(first).await?;
                let changed = transaction.execute_raw(second).await?.rows_affected();
                transaction.commit().await.map(|()| changed)
            };
            database.checked(changed.await)
        };
        self.transactions.call(transaction).await
    }

    pub(crate) async fn query(&self, statement: Statement) -> Result<Vec<QueryResult>, StoreError> {
        self.checked(self.reader.query_all_raw(statement).await)
    }

    pub(crate) async fn find<M: FromQueryResult>(
        &self,
        statement: Statement,
    ) -> Result<Vec<M>, StoreError> {
        models(&self.query(statement).await?)
    }

    fn checked<T>(&self, result: Result<T, DbErr>) -> Result<T, StoreError> {
        if let Place::File(file) = &*self.place {
            file.check()?;
        }
        result.map_err(|error| self.failed(error))
    }

    fn failed(&self, error: DbErr) -> StoreError {
        match &*self.place {
            Place::Server(address) => address.unavailable(&error),
            Place::File(_) => StoreError::Unavailable(error.to_string()),
        }
    }
}

fn models<M: FromQueryResult>(rows: &[QueryResult]) -> Result<Vec<M>, StoreError> {
    let damaged = |error: DbErr| StoreError::Corrupt(error.to_string());
    rows.iter().map(|row| M::from_query_result(row, "").map_err(damaged)).collect()
}

pub(crate) fn cell<T: TryGetable>(row: &QueryResult, column: &str) -> Result<T, StoreError> {
    row.try_get("", column).map_err(|_| codec::damaged(column))
}

async fn postgres(address: Address) -> Result<Database, StoreError> {
    address.allow_options(POSTGRES_OPTIONS)?;
    let options = PgConnectOptions::from_str(&address.url())
        .map_err(|error| address.misconfigured(&error))?
        .disable_statement_logging();
    // A pool would retry a refused connection, and then report a timeout instead of the cause.
    let first = options.connect().await.map_err(|error| address.unavailable(&error))?;
    first.close().await.map_err(|error| address.unavailable(&error))?;
    let pool = PgPoolOptions::new()
        .max_connections(16)
        .acquire_timeout(deadline::CONNECT)
        .test_before_acquire(false)
        // A connection that has rested may have outlived its server. A busy one needs no test.
        .before_acquire(|connection, rested| {
            Box::pin(async move {
                if rested.idle_for > Duration::from_millis(500) {
                    connection.ping().await?;
                }
                Ok(true)
            })
        })
        // The pool's own test has no deadline, so a silent connection would keep its place.
        .after_release(|connection, _| {
            Box::pin(async move {
                let answer = tokio::time::timeout(deadline::CONNECT, connection.ping()).await;
                answer.map_err(|_| sqlx::Error::Io(ErrorKind::TimedOut.into()))?.map(|()| true)
            })
        })
        .connect_lazy_with(options);
    let pool = DatabaseConnection::from(pool);
    Ok(Database::new(pool.clone(), pool, Place::Server(address)))
}

async fn sqlite(file: &str) -> Result<Database, StoreError> {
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
    Ok(Database::new(writer, reader, Place::File(file)))
}

fn is_busy(error: &sqlx::Error) -> bool {
    const SQLITE_BUSY: u32 = 5;
    let code = error.as_database_error().and_then(|error| error.code()?.parse::<u32>().ok());
    code.is_some_and(|extended| extended & 0xff == SQLITE_BUSY)
}
