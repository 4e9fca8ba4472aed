//! From a URL to a pool of connections to whichever PostgreSQL server takes writes.

use std::io::ErrorKind;
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use checkmate_ports::outbound::{StoreError, StoreResult};
use checkmate_store_kit::durability::{Durability, DurabilityCheck};
use checkmate_store_kit::{Address, Opening, deadline};
use sea_orm::sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sea_orm::sqlx::{self, ConnectOptions, Connection, PgPool, Row};
use sea_orm::{DatabaseConnection, DbErr, RuntimeErr};

use crate::postgres_tls;

/// Our own option, and those that sqlx reads. It would log any other with its value, which may be a password.
#[rustfmt::skip]
const OPTIONS: &[&str] = &[
    "sslmode", "sslrootcert", "sslcert", "sslkey", "ssl-mode", "ssl-root-cert", "ssl-ca", "ssl-cert",
    "ssl-key", "host", "hostaddr", "port", "dbname", "user", "password", "application_name",
    "options", "statement-cache-capacity", POOL_SIZE,
];

const POOL_SIZE: &str = "pool_size";
const READ_ONLY_TRANSACTION: &str = "25006";

/// Makes the commit of its own transaction wait for the disk. PgBouncer would lose a session's
/// setting, and any level but `off` waits already.
pub(crate) const RAISE_SYNCHRONOUS_COMMIT: &str = "CASE current_setting('synchronous_commit') \
    WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END";

/// The hosts of one URL.
pub(crate) struct Servers {
    address: Address,
    hosts: Vec<PgConnectOptions>,
    pool: PgPool,
    pub(crate) durability: Arc<DurabilityCheck>,
    /// Connections that were made before this lead to a server that no longer takes writes.
    moved_at: Arc<Mutex<Option<Instant>>>,
    searching: Arc<tokio::sync::Mutex<()>>,
}

pub(crate) async fn connect(opening: &Opening) -> StoreResult<(DatabaseConnection, Arc<Servers>)> {
    let address = Address::parse(&opening.url)?;
    let hosts = hosts(&address)?;
    let pool_size = address.option(POOL_SIZE).map_or(Some(16), |size| size.parse().ok());
    let pool_size = (pool_size.filter(|size| (1..=1000).contains(size)))
        .ok_or_else(|| address.misconfigured(&"`pool_size` is 1 to 1000"))?;
    // A pool would retry a refused connection, and then report a timeout instead of the cause.
    let (first, _) = choose(&address, &hosts).await?;
    let moved_at = Arc::<Mutex<Option<Instant>>>::default();
    let moved = Arc::clone(&moved_at);
    let durability = Arc::new(DurabilityCheck::new(opening));
    let check = Arc::clone(&durability);
    let pool = PgPoolOptions::new()
        .max_connections(pool_size)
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
    let servers = Arc::new(Servers { address, hosts, pool, durability, moved_at, searching });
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
        if (self.hosts.len() > 1 || code == Some(READ_ONLY_TRANSACTION))
            && let Ok(searching) = Arc::clone(&self.searching).try_lock_owned()
        {
            let servers = Arc::clone(self);
            tokio::spawn(async move {
                let found = choose(&servers.address, &servers.hosts);
                if let Ok((primary, true)) = deadline::within(deadline::OPEN, found).await {
                    servers.pool.set_connect_options(primary.clone());
                    *servers.moved_at.lock().unwrap_or_else(PoisonError::into_inner) =
                        Some(Instant::now());
                }
                tokio::time::sleep(Duration::from_millis(500)).await;
                drop(searching);
            });
        }
        self.address.unavailable(error)
    }
}

/// The first host that takes writes, or else one that answers, and which of the two it is.
async fn choose<'a>(
    address: &Address,
    hosts: &'a [PgConnectOptions],
) -> StoreResult<(&'a PgConnectOptions, bool)> {
    let limit = if hosts.len() == 1 { deadline::OPEN } else { deadline::CONNECT };
    let mut choice = Err(address.misconfigured(&"it names no host"));
    for host in hosts {
        let answer =
            async { takes_writes(host).await.map_err(|error| address.unavailable(&error)) };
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

/// How to connect to each host. A URL with none may name a socket in its options.
fn hosts(address: &Address) -> StoreResult<Vec<PgConnectOptions>> {
    address.allow_options(OPTIONS)?;
    if address.option("statement-cache-capacity").is_some_and(|size| size.parse() == Ok(0_u64)) {
        return Err(address.misconfigured(
            &"behind PgBouncer, `statement-cache-capacity=0` gives one request's values to another: \
              remove it, and set PgBouncer's `max_prepared_statements`",
        ));
    }
    let hosts = address.hosts.iter().map(Some).chain(address.hosts.is_empty().then_some(None));
    let connect = |host| {
        // sqlx passes over an option whose name is not in lower case.
        let connect = PgConnectOptions::from_str(&address.url_of(host, POOL_SIZE));
        let connect = connect.map_err(|error| address.misconfigured(&error))?;
        let connect = postgres_tls::secure(address, connect)?;
        // PgBouncer refuses that parameter, and no column holds a fraction.
        Ok(connect.extra_float_digits(None).disable_statement_logging())
    };
    hosts.map(connect).collect()
}
