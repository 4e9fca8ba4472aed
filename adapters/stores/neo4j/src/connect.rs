//! From a URL to a pool of connections.

use checkmate_ports::outbound::{StoreError, StoreResult};
use checkmate_store_kit::{Address, Call, deadline};
use neo4rs::{ConfigBuilder, Error, Graph, Query, Row};

const ADVICE: &[(&[&str], &str)] = &[
    (
        &["tls", "ssl", "sslmode", "encrypted", "channel_binding"],
        "For TLS, start the URL with `neo4j+s://`",
    ),
    (&["db", "database"], "Write the database after the host, as in neo4j://host/chess"),
];

pub(crate) struct Database {
    graph: Graph,
    address: Address,
}

impl Database {
    pub(crate) fn connect(url: &str) -> StoreResult<Self> {
        // With two providers compiled in, rustls panics unless one has been chosen.
        let _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
        let address = Address::parse(url)?;
        address.options.allow(&["ca_file"], ADVICE)?;
        // With `neo4j://` the driver asks the server to pass writes on to the leader.
        let scheme = &address.scheme;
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
        if let Some((path, _)) = address.ca_file(scheme.ends_with("+s"))? {
            config = config.with_client_certificate(path);
        }
        let graph = config.build().and_then(Graph::connect);
        Ok(Self { graph: graph.map_err(|error| address.misconfigured(&error))?, address })
    }

    /// Runs a query within the deadline of one call.
    pub(crate) fn ask(&self, query: Query) -> Call<'_, Vec<Row>> {
        Box::pin(deadline::call(self.rows(query)))
    }

    pub(crate) fn rows(&self, query: Query) -> Call<'_, Vec<Row>> {
        Box::pin(async move { self.try_rows(query).await.map_err(|error| self.failed(&error)) })
    }

    /// Whether a conditional write returned a row, and broke no constraint.
    pub(crate) fn applied(&self, query: Query) -> Call<'_, bool> {
        Box::pin(async move {
            match self.try_rows(query).await {
                Ok(rows) => Ok(!rows.is_empty()),
                Err(error) if code(&error).ends_with(".ConstraintValidationFailed") => Ok(false),
                Err(error) => Err(self.failed(&error)),
            }
        })
    }

    /// A write is committed only once its result has been read to the end.
    pub(crate) async fn try_rows(&self, query: Query) -> Result<Vec<Row>, Error> {
        let mut result = self.graph.execute(query).await?;
        let mut rows = Vec::new();
        while let Some(row) = result.next().await? {
            rows.push(row);
        }
        Ok(rows)
    }

    pub(crate) fn failed(&self, error: &Error) -> StoreError {
        let is_refused = code(error).contains(".Security.")
            || code(error).ends_with(".DatabaseNotFound")
            || matches!(error, Error::AuthenticationError(_) | Error::ProtocolMismatch(_));
        self.address.failed(error, is_refused)
    }
}

pub(crate) fn code(error: &Error) -> &str {
    if let Error::Neo4j(error) = error { error.code() } else { "" }
}
