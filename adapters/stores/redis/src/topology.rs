//! Where a URL says that the primary is: at its host, where Sentinel says, or in a cluster.

use checkmate_ports::outbound::StoreResult;
use checkmate_store_kit::{Address, deadline};
use deadpool_redis::redis::cluster::{ClusterClient, ClusterClientBuilder};
use deadpool_redis::redis::io::tcp::TcpSettings;
use deadpool_redis::redis::sentinel::{SentinelClient, SentinelClientBuilder, SentinelServerType};
use deadpool_redis::redis::{
    Client, ConnectionAddr, ConnectionInfo, RedisResult, TlsCertificates, TlsMode,
};

const ADVICE: &[(&[&str], &str)] = &[
    (
        &["ssl_cert_reqs"],
        "Remove it, since `rediss` always verifies the server. For your own authority, write `ca_file=ca.pem`",
    ),
    (
        &["tls", "ssl", "sslmode", "channel_binding"],
        "For TLS, start the URL with `rediss`, which verifies the server",
    ),
    (&["db", "database"], "Write the database's number after the host, as in redis://host/1"),
];

pub(crate) enum Topology {
    Single(Box<ConnectionInfo>),
    Sentinel(Box<SentinelClient>),
    Cluster(Box<ClusterClient>),
}

impl Topology {
    pub(crate) fn of(address: &Address) -> StoreResult<Self> {
        let (scheme, kind) = address.scheme.split_once('+').unwrap_or((&address.scheme, ""));
        let tls = (scheme == "rediss").then_some(TlsMode::Secure);
        let authority = address.ca_file(tls.is_some())?;
        let authority =
            authority.map(|(_, pem)| TlsCertificates { client_tls: None, root_cert: Some(pem) });
        let topology = match kind {
            "sentinel" => {
                address
                    .options
                    .allow(&["ca_file", "db", "sentinel_user", "sentinel_password"], ADVICE)?;
                let lacks_name =
                    || address.misconfigured(&"it must end with `/` and the primary's name");
                let name = address.path.as_deref().ok_or_else(lacks_name)?;
                let database = address.options.get("db").map_or(Ok(0), str::parse);
                let database = database.map_err(|_| address.misconfigured(&"`db` is a number"))?;
                sentinel(address, name, database, tls, authority)
            }
            "cluster" if address.path.as_deref().is_some_and(|database| database != "0") => {
                return Err(address.misconfigured(&"a cluster has only database 0"));
            }
            "cluster" => {
                address.options.allow(&["ca_file"], ADVICE)?;
                cluster(address, tls, authority)
            }
            _ => {
                address.host()?;
                address.options.allow(&["ca_file", "protocol"], ADVICE)?;
                let client = match authority {
                    Some(authority) => Client::build_with_tls(address.url(), authority),
                    None => Client::open(address.url()),
                };
                client.map(|client| Self::Single(client.get_connection_info().clone().into()))
            }
        };
        topology.map_err(|error| address.misconfigured(&error))
    }
}

pub(crate) fn no_delay() -> TcpSettings {
    TcpSettings::default().set_nodelay(true)
}

fn hosts(address: &Address, port: u16, tls: Option<TlsMode>) -> Vec<ConnectionAddr> {
    let hosts = address.hosts.iter().map(|host| (host.name().into(), host.port().unwrap_or(port)));
    let address = |(host, port)| match tls {
        Some(_) => ConnectionAddr::TcpTls { host, port, insecure: false, tls_params: None },
        None => ConnectionAddr::Tcp(host, port),
    };
    hosts.map(address).collect()
}

fn sentinel(
    address: &Address,
    name: &str,
    database: i64,
    tls: Option<TlsMode>,
    authority: Option<TlsCertificates>,
) -> RedisResult<Topology> {
    type Builder = SentinelClientBuilder;
    let builder = Builder::new(hosts(address, 26379, tls), name, SentinelServerType::Master)?
        .set_client_to_redis_db(database)
        .set_if(address.user.as_deref(), Builder::set_client_to_redis_username)
        .set_if(address.password.as_deref(), Builder::set_client_to_redis_password)
        .set_if(address.options.get("sentinel_user"), Builder::set_client_to_sentinel_username)
        .set_if(address.options.get("sentinel_password"), Builder::set_client_to_sentinel_password)
        .set_if(tls, Builder::set_client_to_redis_tls_mode)
        .set_if(tls, Builder::set_client_to_sentinel_tls_mode)
        .set_if(authority.clone(), Builder::set_client_to_redis_certificates)
        .set_if(authority, Builder::set_client_to_sentinel_certificates);
    Ok(Topology::Sentinel(builder.build()?.into()))
}

fn cluster(
    address: &Address,
    tls: Option<TlsMode>,
    authority: Option<TlsCertificates>,
) -> RedisResult<Topology> {
    type Builder = ClusterClientBuilder;
    let builder = Builder::new(hosts(address, 6379, tls))
        .connection_timeout(deadline::CONNECT)
        .response_timeout(deadline::CONNECT)
        .max_retry_wait(1300)
        .tcp_settings(no_delay())
        .set_if(address.user.as_deref(), Builder::username)
        .set_if(address.password.as_deref(), Builder::password)
        .set_if(tls, Builder::tls)
        .set_if(authority, Builder::certs);
    Ok(Topology::Cluster(builder.build()?.into()))
}

trait SetIf: Sized {
    fn set_if<T>(self, value: Option<T>, set: fn(Self, T) -> Self) -> Self {
        value.into_iter().fold(self, set)
    }
}

impl SetIf for SentinelClientBuilder {}
impl SetIf for ClusterClientBuilder {}
