//! From a URL to a session, with the tables in place and the statements prepared.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use async_trait::async_trait;
use checkmate_ports::outbound::store::StoreError;
use checkmate_store_kit::format::{self, Schema};
use checkmate_store_kit::{Address, Namespace, codec, deadline};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, RootCertStore};
use scylla::client::execution_profile::ExecutionProfile;
use scylla::client::session::Session;
use scylla::client::session_builder::SessionBuilder;
use scylla::errors::{DbError, ExecutionError, RequestAttemptError, TranslationError};
use scylla::policies::address_translator::{AddressTranslator, UntranslatedPeer};
use scylla::response::query_result::QueryResult;
use scylla::serialize::row::SerializeRow;
use scylla::statement::prepared::PreparedStatement;
use scylla::statement::{Consistency, SerialConsistency};
use scylla::value::{CqlValue, Row};

use crate::schema::{Cql, Statements};

pub(crate) struct Database {
    pub(crate) statements: Statements<PreparedStatement>,
    cluster: Cluster,
}

struct Cluster {
    session: Session,
    address: Address,
}

impl Database {
    pub(crate) async fn open(url: &str, namespace: &Namespace) -> Result<Self, StoreError> {
        let address = Address::parse(url)?;
        address.allow_options(&["tls", "ca_file"])?;
        let cql = Cql::new(&keyspace(&address)?, namespace);
        let cluster = Cluster { session: connect(&address).await?, address };
        cluster.migrate(&cql).await?;
        let text = &cql.statements;
        let statements = Statements {
            save: cluster.prepare(&text.save).await?,
            totals: cluster.prepare(&text.totals).await?,
            create_game: cluster.prepare(&text.create_game).await?,
            append: cluster.prepare(&text.append).await?,
            append_after: cluster.prepare(&text.append_after).await?,
            announce: cluster.prepare(&text.announce).await?,
            read_events: cluster.prepare(&text.read_events).await?,
            read_setup: cluster.prepare(&text.read_setup).await?,
            changes: cluster.prepare(&text.changes).await?,
            idle_games: cluster.prepare(&text.idle_games).await?,
            delete: cluster.prepare(&text.delete).await?,
            read_formats: cluster.prepare(&text.read_formats).await?,
        };
        Ok(Self { statements, cluster })
    }

    pub(crate) async fn run(
        &self,
        statement: &PreparedStatement,
        values: impl SerializeRow,
    ) -> Result<Vec<Row>, StoreError> {
        deadline::call(self.cluster.run(statement, values)).await
    }
}

impl Cluster {
    /// Every step can be repeated, so servers that start together need no lock.
    async fn migrate(&self, cql: &Cql) -> Result<(), StoreError> {
        let keyspace = &cql.keyspace;
        if format::check(&self.recorded_formats(cql).await?)? == Schema::Ready {
            return Ok(());
        }
        // An account may be allowed to create tables in a keyspace, but not keyspaces.
        let find_keyspace = format!(
            "SELECT replication FROM system_schema.keyspaces WHERE keyspace_name = '{keyspace}'"
        );
        if self.query(&find_keyspace).await?.is_empty() {
            self.query(&cql.create_keyspace(self.smallest_data_centre().min(3))).await?;
        }
        for statement in cql.schema() {
            self.query(&statement).await?;
        }
        let record = self.prepare(&cql.record_format).await?;
        for format in format::CURRENT {
            self.run(&record, format).await?;
        }
        Ok(())
    }

    /// The table itself is asked, as `system_schema` lists one before it can be read.
    async fn recorded_formats(&self, cql: &Cql) -> Result<Vec<(String, i64)>, StoreError> {
        let result = self.session.query_unpaged(cql.statements.read_formats.as_str(), ()).await;
        if matches!(result.as_ref().err().and_then(database_error), Some(DbError::Invalid)) {
            return Ok(Vec::new());
        }
        let format = |row: &Row| Ok((text(row, 0, "data")?, integer(row, 1, "version")?));
        self.rows(result)?.iter().map(format).collect()
    }

    fn smallest_data_centre(&self) -> usize {
        let mut nodes = HashMap::new();
        for node in self.session.get_cluster_state().get_nodes_info() {
            *nodes.entry(node.datacenter.clone()).or_insert(0) += 1;
        }
        nodes.into_values().min().unwrap_or(1)
    }

    async fn prepare(&self, text: &str) -> Result<PreparedStatement, StoreError> {
        let prepared = self.session.prepare(text).await;
        let mut prepared = prepared.map_err(|error| self.address.unavailable(&error))?;
        // Each is safe to repeat, which lets the driver try another node.
        prepared.set_is_idempotent(true);
        Ok(prepared)
    }

    async fn query(&self, text: &str) -> Result<Vec<Row>, StoreError> {
        self.rows(self.session.query_unpaged(text, ()).await)
    }

    async fn run(
        &self,
        statement: &PreparedStatement,
        values: impl SerializeRow,
    ) -> Result<Vec<Row>, StoreError> {
        let mut result = self.session.execute_unpaged(statement, &values).await;
        // Contending conditional writes time out with their outcome unknown. Asking again settles it.
        for _ in 0..2 {
            if result.as_ref().is_err_and(is_unsettled) {
                result = self.session.execute_unpaged(statement, &values).await;
            }
        }
        self.rows(result)
    }

    fn rows(&self, result: Result<QueryResult, ExecutionError>) -> Result<Vec<Row>, StoreError> {
        let address = &self.address;
        let result = result.map_err(|error| address.unavailable(&error))?;
        if !result.is_rows() {
            return Ok(Vec::new());
        }
        let result = result.into_rows_result().map_err(|error| address.unavailable(&error))?;
        let rows = result.rows::<Row>().map_err(|error| address.unavailable(&error))?;
        rows.collect::<Result<_, _>>().map_err(|error| address.unavailable(&error))
    }
}

pub(crate) fn text(row: &Row, column: usize, name: &str) -> Result<String, StoreError> {
    let cell = row.columns.get(column).and_then(|cell| cell.as_ref()?.as_text());
    cell.cloned().ok_or_else(|| codec::damaged(name))
}

pub(crate) fn integer(row: &Row, column: usize, name: &str) -> Result<i64, StoreError> {
    let cell = row.columns.get(column).and_then(Option::as_ref);
    cell.and_then(CqlValue::as_bigint).ok_or_else(|| codec::damaged(name))
}

fn is_unsettled(error: &ExecutionError) -> bool {
    const CAS_WRITE_UNKNOWN: i32 = 0x1700;
    matches!(
        database_error(error),
        Some(DbError::WriteTimeout { .. } | DbError::Other(CAS_WRITE_UNKNOWN))
    )
}

fn database_error(error: &ExecutionError) -> Option<&DbError> {
    match error {
        ExecutionError::LastAttemptError(RequestAttemptError::DbError(error, _)) => Some(error),
        _ => None,
    }
}

fn keyspace(address: &Address) -> Result<String, StoreError> {
    let name = address.path.as_deref().unwrap_or("checkmate");
    let usable = name.len() <= 48
        && name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let rule =
        "a keyspace starts with a letter, and has at most 48 letters, digits and underscores";
    usable.then(|| name.to_ascii_lowercase()).ok_or_else(|| address.misconfigured(&rule))
}

async fn connect(address: &Address) -> Result<Session, StoreError> {
    // In `host1,host2:9042` the port is everybody's.
    let last = address.hosts.last().ok_or_else(|| address.misconfigured(&"it names no host"))?;
    let port = last.port().unwrap_or(9042);
    let hosts: Vec<_> = address.hosts.iter().map(|host| host.with_port(port)).collect();
    // Not the LOCAL_ levels: servers in different data centres must agree on one winner.
    let profile = ExecutionProfile::builder()
        .consistency(Consistency::Quorum)
        .serial_consistency(Some(SerialConsistency::Serial))
        .request_timeout(Some(deadline::OPEN));
    let mut builder = SessionBuilder::new()
        .tls_context(tls(address)?)
        .connection_timeout(deadline::CONNECT)
        .keepalive_interval(deadline::CALL)
        .keepalive_timeout(2 * deadline::CALL)
        .schema_agreement_interval(Duration::from_millis(20))
        .fetch_schema_metadata(false)
        .default_execution_profile_handle(profile.build().into_handle());
    if let Some(user) = &address.user {
        builder = builder.user(user, address.password.as_deref().unwrap_or_default());
    }
    if let [host] = hosts.as_slice() {
        let translator = Arc::new(LoneNode { host: host.clone(), id: OnceLock::new() });
        let lone = builder.clone().known_node(host).address_translator(translator);
        let session = lone.build().await.map_err(|error| address.unavailable(&error))?;
        if session.get_cluster_state().get_nodes_info().len() == 1 {
            return Ok(session);
        }
    }
    builder.known_nodes(hosts).build().await.map_err(|error| address.unavailable(&error))
}

/// The driver dials each node at the address that it advertises, which is wrong behind a published
/// container port or a tunnel. A cluster of one node can only be where the URL says.
struct LoneNode {
    host: String,
    id: OnceLock<u128>,
}

#[async_trait]
impl AddressTranslator for LoneNode {
    async fn translate_address(
        &self,
        peer: &UntranslatedPeer,
    ) -> Result<SocketAddr, TranslationError> {
        let id = peer.host_id().as_u128();
        if *self.id.get_or_init(|| id) != id {
            return Ok(peer.untranslated_address());
        }
        // Looked up each time, as a container may come back elsewhere. The driver prefers IPv4 too.
        let found = tokio::net::lookup_host(&self.host).await.ok();
        let found = found.and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
        found.ok_or(TranslationError::NoRuleForAddress(peer.untranslated_address()))
    }
}

fn tls(address: &Address) -> Result<Option<Arc<ClientConfig>>, StoreError> {
    let wanted = match address.option("tls").map(str::to_ascii_lowercase).as_deref() {
        None | Some("false") => false,
        Some("true" | "") => true,
        Some(_) => return Err(address.misconfigured(&"`tls` is `true` or `false`")),
    };
    let certificates = match address.ca_file(wanted)? {
        Some((_, pem)) => CertificateDer::pem_slice_iter(&pem).flatten().collect(),
        None if wanted => rustls_native_certs::load_native_certs().certs,
        None => return Ok(None),
    };
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(certificates);
    let config =
        ClientConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into())
            .with_safe_default_protocol_versions()
            .map_err(|error| address.misconfigured(&error))?;
    Ok(Some(config.with_root_certificates(roots).with_no_client_auth().into()))
}
