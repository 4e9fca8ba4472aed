//! From a URL to a session, and the few kinds of call that we make.

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::backup::Page;
use checkmate_store_kit::backup::PAGE;
use checkmate_store_kit::durability::DurabilityCheck;
use checkmate_store_kit::{Address, Call, Opening, codec, deadline};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, RootCertStore};
use scylla::client::execution_profile::ExecutionProfile;
use scylla::client::session::Session;
use scylla::client::session_builder::SessionBuilder;
use scylla::errors::{
    DbError, ExecutionError, NewSessionError, RequestAttemptError, TranslationError,
};
use scylla::policies::address_translator::{AddressTranslator, UntranslatedPeer};
use scylla::response::query_result::QueryResult;
use scylla::response::{PagingState, PagingStateResponse};
use scylla::serialize::row::SerializeRow;
use scylla::statement::batch::{Batch, BatchType};
use scylla::statement::prepared::PreparedStatement;
use scylla::statement::{Consistency, SerialConsistency};
use scylla::value::{CqlValue, MaybeUnset, Row};
use tokio::sync::OnceCell;

use crate::schema::Statements;

const ADVICE: &[(&[&str], &str)] = &[
    (&["ssl", "sslmode", "channel_binding"], "For TLS, write `tls=true`"),
    (&["keyspace"], "Write the keyspace after the host, as in cassandra://host/keyspace"),
];

type Values<'a> = &'a (dyn SerializeRow + Sync);

pub(crate) struct Database {
    pub(crate) statements: Statements<Statement>,
    pub(crate) cluster: Cluster,
}

/// It is prepared when first needed, since an earlier format lacks the tables of some.
pub(crate) struct Statement {
    text: String,
    prepared: OnceCell<PreparedStatement>,
}

pub(crate) struct Cluster {
    pub(crate) session: Session,
    pub(crate) keyspace: String,
    pub(crate) durability: DurabilityCheck,
    address: Address,
}

impl Database {
    pub(crate) fn new(cluster: Cluster, texts: Statements<String>) -> Self {
        Self {
            statements: texts.map(|text| Statement { text, prepared: OnceCell::new() }),
            cluster,
        }
    }

    /// So that no request waits for it.
    pub(crate) async fn prepare_all(&self) -> StoreResult<()> {
        for statement in self.statements.all() {
            self.prepared(statement).await?;
        }
        Ok(())
    }

    pub(crate) fn prepared<'a>(
        &'a self,
        statement: &'a Statement,
    ) -> Call<'a, &'a PreparedStatement> {
        Box::pin(async move {
            self.cluster.check_durability().await?;
            statement.prepared.get_or_try_init(|| self.cluster.prepare(&statement.text)).await
        })
    }

    pub(crate) async fn run(
        &self,
        statement: &Statement,
        values: impl SerializeRow + Sync,
    ) -> StoreResult<Vec<Row>> {
        self.run_in_time(statement, &values).await
    }

    /// It is not generic, so that the driver is compiled once and not for each tuple of values.
    fn run_in_time<'a>(
        &'a self,
        statement: &'a Statement,
        values: Values<'a>,
    ) -> Call<'a, Vec<Row>> {
        Box::pin(deadline::call(async move {
            self.cluster.run(self.prepared(statement).await?, values).await
        }))
    }

    /// Runs statements on one partition, as one write.
    pub(crate) async fn run_together(
        &self,
        (statements, values): (Vec<&Statement>, Vec<impl SerializeRow>),
    ) -> StoreResult<Vec<Row>> {
        deadline::call(async {
            let mut batch = Batch::new(BatchType::Unlogged);
            for statement in statements {
                batch.append_statement(self.prepared(statement).await?.clone());
            }
            self.cluster.rows(self.cluster.session.batch(&batch, values).await)
        })
        .await
    }

    /// One page of a whole table.
    pub(crate) async fn page(
        &self,
        statement: &Statement,
        cursor: Option<&str>,
    ) -> StoreResult<Page<Row>> {
        let bytes = cursor.map(hex::decode).transpose().map_err(|_| codec::damaged("cursor"))?;
        let from = bytes.map_or(PagingState::start(), PagingState::new_from_raw_bytes);
        deadline::call(async {
            let (cluster, mut statement) = (&self.cluster, self.prepared(statement).await?.clone());
            statement.set_page_size(PAGE as i32);
            let page = cluster.session.execute_single_page(&statement, (), from).await;
            let (rows, next) = page.map_err(|error| cluster.address.unavailable(&error))?;
            let next = match next {
                PagingStateResponse::HasMorePages { state } => {
                    state.as_bytes_slice().map(hex::encode)
                }
                PagingStateResponse::NoMorePages => None,
            };
            Ok(Page { items: cluster.rows(Ok(rows))?, next })
        })
        .await
    }
}

impl Cluster {
    pub(crate) async fn connect(opening: &Opening) -> StoreResult<Self> {
        let address = Address::parse(&opening.url)?;
        address.options.allow(&["tls", "ca_file"], ADVICE)?;
        let (keyspace, durability) = (keyspace(&address)?, DurabilityCheck::new(opening));
        Ok(Self { session: connect(&address).await?, keyspace, durability, address })
    }

    pub(crate) async fn prepare(&self, text: &str) -> StoreResult<PreparedStatement> {
        let prepared = self.session.prepare(text).await;
        let mut prepared = prepared.map_err(|error| self.address.unavailable(&error))?;
        // Each is safe to repeat, which lets the driver try another node.
        prepared.set_is_idempotent(true);
        Ok(prepared)
    }

    pub(crate) async fn query(&self, text: &str) -> StoreResult<Vec<Row>> {
        self.rows(self.session.query_unpaged(text, ()).await)
    }

    pub(crate) async fn run(
        &self,
        statement: &PreparedStatement,
        values: Values<'_>,
    ) -> StoreResult<Vec<Row>> {
        let mut retries = 0..2;
        loop {
            let result = self.session.execute_unpaged(statement, values).await;
            // Contending conditional writes time out with their outcome unknown. Asking again settles it.
            if !result.as_ref().is_err_and(is_unsettled) || retries.next().is_none() {
                return self.rows(result);
            }
        }
    }

    pub(crate) fn rows(
        &self,
        result: Result<QueryResult, ExecutionError>,
    ) -> StoreResult<Vec<Row>> {
        let address = &self.address;
        let result = result.map_err(|error| {
            self.durability.renew();
            address.failed(&error, matches!(database_error(&error), Some(DbError::Unauthorized)))
        })?;
        if !result.is_rows() {
            return Ok(Vec::new());
        }
        let result = result.into_rows_result().map_err(|error| address.unavailable(&error))?;
        let rows = result.rows::<Row>().map_err(|error| address.unavailable(&error))?;
        rows.collect::<Result<_, _>>().map_err(|error| address.unavailable(&error))
    }
}

pub(crate) fn text(row: &Row, column: usize, name: &str) -> StoreResult<String> {
    let cell = row.columns.get(column).and_then(|cell| cell.as_ref()?.as_text());
    cell.cloned().ok_or_else(|| codec::damaged(name))
}

pub(crate) fn integer(row: &Row, column: usize, name: &str) -> StoreResult<i64> {
    let cell = row.columns.get(column).and_then(Option::as_ref);
    cell.and_then(CqlValue::as_bigint).ok_or_else(|| codec::damaged(name))
}

pub(crate) fn number(number: i64) -> MaybeUnset<CqlValue> {
    MaybeUnset::Set(CqlValue::BigInt(number))
}

pub(crate) fn is_applied(reply: &[Row]) -> bool {
    reply.first().and_then(|row| row.columns.first()?.as_ref()?.as_boolean()) == Some(true)
}

fn is_unsettled(error: &ExecutionError) -> bool {
    const CAS_WRITE_UNKNOWN: i32 = 0x1700;
    matches!(
        database_error(error),
        Some(DbError::WriteTimeout { .. } | DbError::Other(CAS_WRITE_UNKNOWN))
    )
}

pub(crate) fn database_error(error: &ExecutionError) -> Option<&DbError> {
    match error {
        ExecutionError::LastAttemptError(RequestAttemptError::DbError(error, _)) => Some(error),
        _ => None,
    }
}

fn keyspace(address: &Address) -> StoreResult<String> {
    let name = address.path.as_deref().unwrap_or("checkmate");
    let usable = name.len() <= 48
        && name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let rule =
        "a keyspace starts with a letter, and has at most 48 letters, digits and underscores";
    usable.then(|| name.to_ascii_lowercase()).ok_or_else(|| address.misconfigured(&rule))
}

async fn connect(address: &Address) -> StoreResult<Session> {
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
    // The driver buries the cause of a failed login six errors deep, and not as their sources.
    let failed = |error: NewSessionError| {
        let cause = format!("{error:?}");
        address.failed(
            &error,
            ["AuthenticationError", "MissingAuthentication"].iter().any(|it| cause.contains(it)),
        )
    };
    if let [host] = hosts.as_slice() {
        let translator = Arc::new(LoneNode { host: host.clone(), id: OnceLock::new() });
        let lone = builder.clone().known_node(host).address_translator(translator);
        let session = lone.build().await.map_err(failed)?;
        if session.get_cluster_state().get_nodes_info().len() == 1 {
            return Ok(session);
        }
    }
    builder.known_nodes(hosts).build().await.map_err(failed)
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

fn tls(address: &Address) -> StoreResult<Option<Arc<ClientConfig>>> {
    let wanted = match address.options.get("tls").map(str::to_ascii_lowercase).as_deref() {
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
