//! From a URL to a pool of connections to whichever PostgreSQL server takes writes.

use std::io::ErrorKind;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use checkmate_ports::outbound::{StoreError, StoreResult};
use checkmate_store_kit::durability::{Durability, DurabilityCheck};
use checkmate_store_kit::{Address, Opening, deadline};
use sea_orm::sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sea_orm::sqlx::{self, ConnectOptions, Connection, PgPool, Row};
use sea_orm::{DatabaseConnection, DbErr, RuntimeErr};

use crate::postgres_options::Options;

const READ_ONLY_TRANSACTION: &str = "25006";

/// Makes the commit of its own transaction wait for the disk. PgBouncer would lose a session's
/// setting, and any level but `off` waits already.
pub(crate) const RAISE_SYNCHRONOUS_COMMIT: &str = "CASE current_setting('synchronous_commit') \
    WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END";

/// The hosts of one URL.
pub(crate) struct Servers {
    address: Address,
    options: Options,
    pool: PgPool,
    pub(crate) durability: Arc<DurabilityCheck>,
    /// Connections that were made before this lead to a server that no longer takes writes.
    moved_at: Arc<Mutex<Option<Instant>>>,
    searching: Arc<tokio::sync::Mutex<()>>,
}

pub(crate) async fn connect(opening: &Opening) -> StoreResult<(DatabaseConnection, Arc<Servers>)> {
    let address = Address::parse(&opening.url)?;
    let options = Options::of(&address)?;
    // A pool would retry a refused connection, and then report a timeout instead of the cause.
    let (first, takes_writes) = choose(&address, &options).await?;
    if options.needs_primary && !takes_writes {
        return Err(StoreError::Unavailable(
            "no host takes writes, as `target_session_attrs` asks".into(),
        ));
    }
    let moved_at = Arc::<Mutex<Option<Instant>>>::default();
    let moved = Arc::clone(&moved_at);
    let durability = Arc::new(DurabilityCheck::new(opening));
    let check = Arc::clone(&durability);
    let pool = PgPoolOptions::new()
        .max_connections(options.pool_size)
        .acquire_timeout(deadline::CONNECT)
        .test_before_acquire(false)
        .after_connect(move |_, _| {
            check.renew();
            Box::pin(async { Ok(()) })
        })
        .before_acquire(move |connection, rested| {
            let moved_at = *moved.lock().unwrap_or_else(PoisonError::into_inner);
            let is_current = moved_at.is_none_or(|moved_at| rested.age < moved_at.elapsed());
            Box::pin(async move {
                // A connection that has rested may have outlived its server. A busy one needs no test.
                if is_current && rested.idle_for > Duration::from_millis(500) {
                    connection.ping().await?;
                }
                Ok(is_current)
            })
        })
        // The pool's own test has no deadline, so a silent connection would keep its place.
        .after_release(|connection, _| {
            Box::pin(async move {
                let answer = tokio::time::timeout(deadline::CONNECT, connection.ping()).await;
                answer.map_err(|_| sqlx::Error::Io(ErrorKind::TimedOut.into()))?.map(|()| true)
            })
        })
        .connect_lazy_with(first.clone());
    let searching = Arc::default();
    let servers = Arc::new(Servers { address, options, pool, durability, moved_at, searching });
    servers.check_durability().await?;
    Ok((servers.pool.clone().into(), servers))
}

impl Servers {
    pub(crate) async fn check_durability(self: &Arc<Self>) -> StoreResult<()> {
        let ask = async {
            let fsync = sqlx::raw_sql("SHOW fsync").fetch_one(&self.pool).await;
            let is_off = fsync.and_then(|fsync| Ok(fsync.try_get::<&str, _>(0)? == "off"));
            let failed =
                |error| self.failed(&DbErr::Query(RuntimeErr::SqlxError(Arc::new(error))), None);
            Ok(match is_off.map_err(failed)? {
                true => {
                    Durability::Loses { since: "`fsync` is off".into(), remedy: "Set `fsync = on`" }
                }
                false => Durability::Keeps,
            })
        };
        self.durability.pass(ask).await
    }

    /// Reports an error, and looks for the primary again if it may have moved.
    pub(crate) fn failed(self: &Arc<Self>, error: &DbErr, code: Option<&str>) -> StoreError {
        if (self.options.hosts.len() > 1 || code == Some(READ_ONLY_TRANSACTION))
            && let Ok(searching) = Arc::clone(&self.searching).try_lock_owned()
        {
            let servers = Arc::clone(self);
            tokio::spawn(async move {
                let found = choose(&servers.address, &servers.options);
                if let Ok((primary, true)) = deadline::within(deadline::OPEN, found).await {
                    servers.pool.set_connect_options(primary.clone());
                    *servers.moved_at.lock().unwrap_or_else(PoisonError::into_inner) =
                        Some(Instant::now());
                }
                tokio::time::sleep(Duration::from_millis(500)).await;
                drop(searching);
            });
        }
        without_line(self.address.failed(error, is_refusal(code)))
    }
}

/// sqlx adds the line of the server's own source, which reads as one of the user's settings.
fn without_line(mut error: StoreError) -> StoreError {
    if let StoreError::Unavailable(text) | StoreError::Refused(text) = &mut error
        && let Some((before, line)) = text.rsplit_once(" at line ")
        && line.parse::<u32>().is_ok()
    {
        text.truncate(before.len());
    }
    error
}

/// Whether an error's code means a wrong setting, login, database or schema, or a missing right.
fn is_refusal(code: Option<&str>) -> bool {
    code.is_some_and(|code| {
        ["0A", "22", "28", "3D", "3F", "42"].iter().any(|class| code.starts_with(class))
    })
}

/// The first host that takes writes, or else one that answers, and which of the two it is.
async fn choose<'a>(
    address: &Address,
    options: &'a Options,
) -> StoreResult<(&'a PgConnectOptions, bool)> {
    let usual = if options.hosts.len() == 1 { deadline::OPEN } else { deadline::CONNECT };
    let limit = options.connect_timeout.unwrap_or(usual);
    let mut choice = Err(address.misconfigured(&"it names no host"));
    for host in &options.hosts {
        let failed = |error: sqlx::Error| {
            let code = error.as_database_error().and_then(|error| error.code());
            let is_unusable = matches!(error, sqlx::Error::Tls(_) | sqlx::Error::Configuration(_));
            without_line(address.failed(&error, is_unusable || is_refusal(code.as_deref())))
        };
        let answer = async { takes_writes(host).await.map_err(failed) };
        match deadline::within(limit, answer).await {
            Ok(true) => return Ok((host, true)),
            answer => choice = choice.or(answer.map(|_| (host, false))),
        }
    }
    choice
}

async fn takes_writes(host: &PgConnectOptions) -> Result<bool, sqlx::Error> {
    let mut connection = host.connect().await?;
    let answer = sqlx::raw_sql("SHOW transaction_read_only").fetch_one(&mut connection).await?;
    connection.close().await?;
    Ok(answer.try_get::<&str, _>(0)? == "off")
}
