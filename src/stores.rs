//! Chooses a store by its URL.

use std::sync::Arc;

use checkmate_memory::MemoryStore;
use checkmate_ports::outbound::{Store, StoreError, StoreResult};
use checkmate_store_kit::{Access, Address, Namespace, Opening, deadline};

/// Each store's name, the Cargo feature that it needs, and its URL schemes.
const STORES: [(&str, &str, &[&str]); 6] = [
    ("sqlite", "sql", &["sqlite"]),
    ("postgres", "sql", &["postgres", "postgresql"]),
    (
        "redis",
        "redis",
        &[
            "redis",
            "rediss",
            "redis+sentinel",
            "rediss+sentinel",
            "redis+cluster",
            "rediss+cluster",
        ],
    ),
    ("cassandra", "cassandra", &["cassandra"]),
    ("mongodb", "mongodb", &["mongodb", "mongodb+srv"]),
    ("neo4j", "neo4j", &["neo4j", "neo4j+s", "neo4j+ssc", "bolt", "bolt+s", "bolt+ssc"]),
];

pub fn is_memory(url: &str) -> bool {
    ["memory", "memory:", "memory://"].iter().any(|name| name.eq_ignore_ascii_case(url.trim()))
}

/// Connects to the store at `url`, and prepares its schema unless it is only to be read, or says
/// within 20 seconds why not. Only a change to the schema may take longer.
pub async fn open(url: &str, namespace: &str, access: Access) -> StoreResult<Arc<dyn Store>> {
    let url = url.trim();
    let namespace = Namespace::new(namespace)?;
    if is_memory(url) {
        return Ok(Arc::new(MemoryStore::new()));
    }
    let scheme = url.split_once(':').map(|(scheme, _)| scheme.to_ascii_lowercase());
    let (name, feature, _) = STORES
        .into_iter()
        .find(|(.., schemes)| scheme.as_deref().is_some_and(|scheme| schemes.contains(&scheme)))
        .ok_or_else(|| unknown(url))?;

    let opening = Opening::new(url, namespace, access)?;
    let opened = deadline::opening(connect(feature, &opening)).await;
    opened.map_err(|error| {
        let place = match Address::parse(url) {
            Ok(address) if name != "sqlite" && !address.hosts.is_empty() => {
                format!(" at {address}")
            }
            Ok(address) => {
                address.options.get("host").map(|host| format!(" at {host}")).unwrap_or_default()
            }
            Err(_) => String::new(),
        };
        let message = format!("cannot open the {name} store{place}: {error}");
        match error {
            StoreError::Unavailable(_) => StoreError::Unavailable(message),
            StoreError::Refused(_) => StoreError::Refused(message),
            _ => StoreError::Misconfigured(message),
        }
    })
}

#[allow(unused_variables, clippy::match_single_binding, reason = "a build may have no driver")]
async fn connect(feature: &str, opening: &Opening) -> StoreResult<Arc<dyn Store>> {
    match feature {
        #[cfg(feature = "sql")]
        "sql" => checkmate_sql::SqlStore::open(opening).await,
        #[cfg(feature = "redis")]
        "redis" => checkmate_redis::RedisStore::open(opening).await,
        #[cfg(feature = "cassandra")]
        "cassandra" => checkmate_cassandra::CassandraStore::open(opening).await,
        #[cfg(feature = "mongodb")]
        "mongodb" => checkmate_mongodb::MongoStore::open(opening).await,
        #[cfg(feature = "neo4j")]
        "neo4j" => checkmate_neo4j::Neo4jStore::open(opening).await,
        _ => Err(StoreError::Misconfigured(String::from(
            "this build leaves it out. `cargo serve` starts a server with SQLite and PostgreSQL, \
             `cargo run --release -- ...` has every store, and `--store memory` needs none",
        ))),
    }
}

/// Says what is wrong with the start of `url`. Only what cannot be part of a password is quoted.
fn unknown(url: &str) -> StoreError {
    let is_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '+' | '_');
    let start = url.split_once("://").or(url.split_once("sqlite:")).map(|(start, _)| start);
    let scheme = start.and_then(|start| start.rsplit(|c| !is_word(c)).next()).unwrap_or_default();
    let before = start.and_then(|start| start.strip_suffix(scheme)).unwrap_or_default();
    let name = before.trim_end_matches(['"', '\'', '=', ':', ' ']).trim_start_matches("export ");
    let is_variable =
        before.trim_end_matches(['"', '\'']).ends_with('=') && name.chars().all(is_word);
    let is_command = ["jdbc", "r2dbc", "psql", "mongosh", "redis-cli -u"].contains(&name);
    let lower = scheme.to_ascii_lowercase();
    let meant = STORES.iter().flat_map(|(.., schemes)| *schemes).find(|known| {
        lower.split('+').any(|part| part == **known) || strsim::osa_distance(&lower, known) == 1
    });
    let cause = if url.starts_with(['"', '\'', '`', '“', '‘']) {
        "the store's URL is in quotes: remove them. An env file of Docker keeps them as part of the value".into()
    } else if before.starts_with("redis-cli --tls") {
        "`redis-cli --tls` stands before the scheme of the store's URL: remove it, and write `rediss://` to keep TLS".into()
    } else if is_variable || is_command {
        format!("`{before}` stands before the scheme of the store's URL: remove it")
    } else if !before.is_empty() {
        "something stands before the scheme of the store's URL: remove it".into()
    } else if let Some(meant) = meant.or((lower == "valkey").then_some(&"redis")) {
        format!("unknown store `{scheme}://`: write `{meant}://`")
    } else if start.is_none() && url.starts_with('$') {
        "the store's URL is the name of a variable, which nothing has expanded".into()
    } else if start.is_none()
        && ["host=", "server=", "password="].iter().any(|it| url.to_lowercase().contains(it))
    {
        "the store is given as keywords: write a URL, as in postgres://user:password@host/database or rediss://:password@host"
            .into()
    } else if start.is_none() && url.starts_with("file:")
        || start.is_none() && [".db", ".sqlite", ".sqlite3"].iter().any(|it| url.ends_with(it))
    {
        "for a file, write the store as a URL, as in sqlite://club.db".into()
    } else {
        let named =
            if (1..20).contains(&scheme.len()) { format!(" `{scheme}://`") } else { String::new() };
        let known = STORES.map(|(name, ..)| format!("{name}://")).join(", ");
        format!("unknown store{named}: give `memory`, or a URL that starts with one of {known}")
    };
    StoreError::Misconfigured(cause)
}
