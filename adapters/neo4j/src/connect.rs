//! From a URL to a pool of connections, with the constraints in place.

use std::time::{Duration, Instant};

use checkmate_domain::tally::Counter;
use checkmate_ports::outbound::store::StoreError;
use checkmate_store_kit::format::{self, Schema};
use checkmate_store_kit::{Address, codec, deadline};
use neo4rs::{ConfigBuilder, Error, Graph, Query, Row, query};

use crate::schema::Cypher;

pub(crate) struct Database {
    graph: Graph,
    address: Address,
}

impl Database {
    pub(crate) fn connect(url: &str) -> Result<Self, StoreError> {
        // With two providers compiled in, rustls panics unless one has been chosen.
        let _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
        let address = Address::parse(url)?;
        address.allow_options(&["ca_file"])?;
        // The driver's routing is unstable, so `neo4j://` is a direct connection too.
        let scheme = address.scheme.replace("neo4j", "bolt");
        let mut config = ConfigBuilder::new()
            .uri(format!("{scheme}://{}", address.host()?.with_port(7687)))
            .user(address.user.as_deref().unwrap_or("neo4j"))
            .password(address.password.as_deref().unwrap_or_default())
            .max_connections(32)
            .fetch_size(10_000)
            // It bounds each reply too, and a cold server's first may take this long.
            .connection_timeout(deadline::OPEN);
        if let Some(database) = &address.path {
            config = config.db(database.as_str());
        }
        if let Some((path, _)) = address.ca_file(scheme == "bolt+s")? {
            config = config.with_client_certificate(path);
        }
        let graph = config.build().and_then(Graph::connect);
        Ok(Self { graph: graph.map_err(|error| address.misconfigured(&error))?, address })
    }

    /// Every step can be repeated, so servers that start together need no lock.
    pub(crate) async fn migrate(&self, cypher: &Cypher) -> Result<(), StoreError> {
        let mut recorded = Vec::new();
        for row in self.rows(query(&cypher.read_formats)).await? {
            let format = row.get("data").ok().zip(row.get("version").ok());
            recorded.push(format.ok_or_else(|| codec::damaged("version"))?);
        }
        if format::check(&recorded)? == Schema::Ready {
            return Ok(());
        }
        let counters = Counter::ALL.iter().map(|counter| vec![counter.metric(), counter.key()]);
        let counters =
            query(&cypher.create_counters).param("counters", counters.collect::<Vec<_>>());
        let formats = format::CURRENT.map(|(data, version)| {
            query(&cypher.record_format).param("data", data).param("version", version)
        });
        let steps: Vec<_> = cypher.schema().into_iter().map(Query::new).collect();
        for step in steps.into_iter().chain([counters]).chain(formats) {
            let started = Instant::now();
            while let Err(error) = self.try_rows(step.clone()).await {
                if !is_race(&error) || started.elapsed() > 2 * deadline::CALL {
                    return Err(self.failed(&error));
                }
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        }
        Ok(())
    }

    pub(crate) async fn rows(&self, query: Query) -> Result<Vec<Row>, StoreError> {
        self.try_rows(query).await.map_err(|error| self.failed(&error))
    }

    /// Whether a conditional write returned a row, and broke no constraint.
    pub(crate) async fn applied(&self, query: Query) -> Result<bool, StoreError> {
        match self.try_rows(query).await {
            Ok(rows) => Ok(!rows.is_empty()),
            Err(error) if code(&error).ends_with(".ConstraintValidationFailed") => Ok(false),
            Err(error) => Err(self.failed(&error)),
        }
    }

    /// A write is committed only once its result has been read to the end.
    async fn try_rows(&self, query: Query) -> Result<Vec<Row>, Error> {
        let mut result = self.graph.execute(query).await?;
        let mut rows = Vec::new();
        while let Some(row) = result.next().await? {
            rows.push(row);
        }
        Ok(rows)
    }

    fn failed(&self, error: &Error) -> StoreError {
        self.address.unavailable(error)
    }
}

fn code(error: &Error) -> &str {
    if let Error::Neo4j(error) = error { error.code() } else { "" }
}

/// Whether another server may be making the same change.
fn is_race(error: &Error) -> bool {
    code(error).contains(".TransientError.") || code(error).contains(".Schema.")
}
