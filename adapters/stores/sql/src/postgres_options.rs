//! What a PostgreSQL URL asks for. Each option is honoured, or refused by name.

use std::str::FromStr;
use std::time::Duration;

use checkmate_ports::outbound::StoreResult;
use checkmate_store_kit::Address;
use sea_orm::sqlx::ConnectOptions;
use sea_orm::sqlx::postgres::PgConnectOptions;

use crate::postgres_tls;

/// Those that sqlx reads. It would log any other with its value, which may be a password.
#[rustfmt::skip]
const OF_DRIVER: &[&str] = &[
    "sslmode", "sslrootcert", "sslcert", "sslkey", "ssl-mode", "ssl-root-cert", "ssl-ca", "ssl-cert",
    "ssl-key", "host", "hostaddr", "port", "dbname", "user", "password", "application_name",
    "options", "statement-cache-capacity",
];

/// libpq's options of which only some values can be honoured, and what to say of the others.
const CHOICES: [(&str, &[&str], &str); 6] = [
    (
        "sslmode",
        &["disable", "allow", "prefer", "require", "verify-ca", "verify-full"],
        "Write `verify-full`, or `require` for TLS with no check of the server",
    ),
    (
        "channel_binding",
        &["prefer", "disable"],
        "Remove it, and write `sslmode=verify-full`, which also keeps out a server in the middle",
    ),
    ("gssencmode", &["prefer", "disable"], "Remove it, and write `sslmode=verify-full`"),
    ("sslnegotiation", &["postgres"], "Remove it, since every server takes the usual negotiation"),
    ("client_encoding", &["utf8", "utf-8", "auto"], "Remove it, since checkmate speaks UTF-8"),
    (
        TARGET,
        &["any", "read-write", "primary"],
        "Remove it, since checkmate chooses the first host that takes writes, or else any",
    ),
];
const TARGET: &str = "target_session_attrs";

const ADVICE: &[(&[&str], &str)] = &[
    (&["ssl", "tls", "sslaccept", "useSSL", "sslfactory"], "For TLS, write `sslmode=verify-full`"),
    (&["ca_file", "tlsCAFile"], "For your own authority, write `sslrootcert=ca.pem`"),
    (
        &["schema", "currentSchema", "search_path"],
        "Write `options=-csearch_path%3DNAME`, or nothing for `public`",
    ),
    (&["connection_limit", "pool_max_conns", "maxPoolSize"], "Write `pool_size`"),
    (&["connectTimeout", "loginTimeout"], "Write `connect_timeout`, in seconds"),
    (&["statement_timeout", "timezone"], "Remove it, or set it as in `options=-cNAME%3DVALUE`"),
    (&["database"], "Write `dbname`"),
    (&["username"], "Write `user`"),
];

pub(crate) struct Options {
    /// How to connect to each host. A URL with none may name a socket in its options.
    pub(crate) hosts: Vec<PgConnectOptions>,
    pub(crate) pool_size: u32,
    /// How long to try each host when choosing one.
    pub(crate) connect_timeout: Option<Duration>,
    pub(crate) needs_primary: bool,
}

impl Options {
    pub(crate) fn of(address: &Address) -> StoreResult<Self> {
        let (given, refuse) = (&address.options, |cause: &str| address.misconfigured(&cause));
        let own = ["pool_size", "connect_timeout"];
        given.allow(&[OF_DRIVER, &own, &CHOICES.map(|(name, ..)| name)].concat(), ADVICE)?;
        for (name, honoured, advice) in CHOICES {
            if let Some(value) =
                given.get(name).filter(|it| !honoured.contains(&&*it.to_lowercase()))
            {
                return Err(refuse(&format!("`{name}={value}` is not supported. {advice}")));
            }
        }
        if given.get("statement-cache-capacity").is_some_and(|size| size.parse() == Ok(0_u64)) {
            return Err(refuse(
                "behind PgBouncer, `statement-cache-capacity=0` gives one request's values to another: \
                 remove it, and set PgBouncer's `max_prepared_statements`",
            ));
        }
        let pool_size = given.get("pool_size").map_or(Some(16), |size| size.parse().ok());
        let seconds = given.get("connect_timeout").map(str::parse::<i32>).transpose();
        let seconds =
            seconds.map_err(|_| refuse("`connect_timeout` is a whole number of seconds"))?;
        let hosts = address.hosts.iter().map(Some).chain(address.hosts.is_empty().then_some(None));
        let connect = |host| {
            // sqlx passes over an option whose name is not in lower case.
            let url = address.url_of(host, |name| OF_DRIVER.contains(&name));
            let connect =
                PgConnectOptions::from_str(&url).map_err(|error| address.misconfigured(&error))?;
            // PgBouncer refuses that parameter, and no column holds a fraction.
            Ok(postgres_tls::secure(address, connect)?
                .extra_float_digits(None)
                .disable_statement_logging())
        };
        Ok(Self {
            hosts: hosts.map(connect).collect::<StoreResult<_>>()?,
            pool_size: (pool_size.filter(|size| (1..=1000).contains(size)))
                .ok_or_else(|| refuse("`pool_size` is 1 to 1000"))?,
            // To libpq, zero or less is no limit.
            connect_timeout: seconds
                .filter(|&it| it > 0)
                .map(|it| Duration::from_secs(it.unsigned_abs().into())),
            needs_primary: given.get(TARGET).is_some_and(|it| !it.eq_ignore_ascii_case("any")),
        })
    }
}
