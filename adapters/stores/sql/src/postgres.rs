//! From a URL to a pool of connections to whichever PostgreSQL server takes writes.

use std::io::ErrorKind;
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use checkmate_ports::outbound::{StoreError, StoreResult};
use checkmate_store_kit::{Address, deadline};
use sea_orm::sqlx::postgres::{PgConnectOptions, PgPoolOptions, PgSslMode};
use sea_orm::sqlx::{self, ConnectOptions, Connection, PgPool, Row};
use sea_orm::{DatabaseConnection, DbErr};

/// Our own option, and those that sqlx reads. It would log any other with its value, which may be a password.
#[rustfmt::skip]
const OPTIONS: &[&str] = &[
    "sslmode", "sslrootcert", "sslcert", "sslkey", "ssl-mode", "ssl-root-cert", "ssl-ca", "ssl-cert",
    "ssl-key", "host", "hostaddr", "port", "dbname", "user", "password", "application_name",
    "options", "statement-cache-capacity", POOL_SIZE,
];

const POOL_SIZE: &str = "pool_size";
const READ_ONLY_TRANSACTION: &str = "25006";

/// The hosts of one URL.
pub(crate) struct Servers {
    address: Address,
    hosts: Vec<PgConnectOptions>,
    pool: PgPool,
    /// Connections that were made before this lead to a server that no longer takes writes.
    moved_at: Arc<Mutex<Option<Instant>>>,
    searching: Arc<tokio::sync::Mutex<()>>,
}

pub(crate) async fn connect(address: Address) -> StoreResult<(DatabaseConnection, Arc<Servers>)> {
    let hosts = hosts(&address)?;
    let pool_size = address.option(POOL_SIZE).map_or(Some(16), |size| size.parse().ok());
    let pool_size = (pool_size.filter(|size| (1..=1000).contains(size)))
        .ok_or_else(|| address.misconfigured(&"`pool_size` is 1 to 1000"))?;
    // A pool would retry a refused connection, and then report a timeout instead of the cause.
    let (first, _) = choose(&address, &hosts).await?;
    let moved_at = Arc::<Mutex<Option<Instant>>>::default();
    let moved = Arc::clone(&moved_at);
    let pool = PgPoolOptions::new()
        .max_connections(pool_size)
        .acquire_timeout(deadline::CONNECT)
        .test_before_acquire(false)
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
    Ok((pool.clone().into(), Servers { address, hosts, pool, moved_at, searching }.into()))
}

impl Servers {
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
    let hosts = address.hosts.iter().map(Some).chain(address.hosts.is_empty().then_some(None));
    let connect = |host| {
        // sqlx passes over an option whose name is not in lower case.
        let connect = PgConnectOptions::from_str(&address.url_of(host, POOL_SIZE));
        let connect = connect.map_err(|error| address.misconfigured(&error))?;
        let mode = tls_mode(address, connect.get_ssl_mode())?;
        // PgBouncer refuses that parameter, and no column holds a fraction.
        Ok(connect.ssl_mode(mode).extra_float_digits(None).disable_statement_logging())
    };
    hosts.map(connect).collect()
}

/// sqlx looks at an authority only in the modes that verify, and a certificate does not make it
/// insist on TLS.
fn tls_mode(address: &Address, mode: PgSslMode) -> StoreResult<PgSslMode> {
    let has = |names: &[&str]| names.iter().any(|name| address.option(name).is_some());
    let has_authority = has(&["sslrootcert", "ssl-root-cert", "ssl-ca"]);
    let has_certificate = has(&["sslcert", "ssl-cert", "sslkey", "ssl-key"]);
    if address.option("sslmode").is_some() && address.option("ssl-mode").is_some() {
        return Err(address.misconfigured(&"it has both `sslmode` and `ssl-mode`"));
    }
    match mode {
        _ if !has_authority && !has_certificate => Ok(mode),
        PgSslMode::VerifyCa | PgSslMode::VerifyFull => Ok(mode),
        PgSslMode::Disable | PgSslMode::Allow | PgSslMode::Prefer
            if has(&["sslmode", "ssl-mode"]) =>
        {
            Err(address.misconfigured(
                &"it names a certificate, but its `sslmode` allows a plain connection: use verify-full",
            ))
        }
        _ if has_authority => Ok(PgSslMode::VerifyFull),
        _ => Ok(PgSslMode::Require),
    }
}
