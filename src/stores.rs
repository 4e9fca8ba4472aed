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
            _ => String::new(),
        };
        let message = format!("cannot open the {name} store{place}: {error}");
        match error {
            StoreError::Unavailable(_) => StoreError::Unavailable(message),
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

fn unknown(url: &str) -> StoreError {
    // Anything but a plain scheme might be part of a password.
    let is_scheme = |text: &&str| {
        text.len() < 20 && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '+')
    };
    let scheme = url.split_once("://").map(|(scheme, _)| scheme).filter(is_scheme);
    let named = scheme.map(|scheme| format!(" `{scheme}://`")).unwrap_or_default();
    let known = STORES.map(|(name, ..)| format!("{name}://")).join(", ");
    StoreError::Misconfigured(format!(
        "unknown store{named}: give `memory`, or a URL that starts with one of {known}"
    ))
}
