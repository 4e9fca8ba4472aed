//! A proxy on loopback between a store and its database, which can fail in chosen ways, or add TLS.

use std::io;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::{JoinHandle, JoinSet};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::{ServerConfig, crypto};

use super::{Kind, Rig, block_on};

/// What the proxy does with traffic.
#[derive(Clone)]
pub enum Link {
    Up,
    /// Connections stay open, and bytes wait until it thaws.
    Frozen,
    /// Connections are cut.
    Down,
    /// Goes down instead of passing on a reply, once this says that the write has landed.
    LosingReply(Arc<dyn Fn() -> BoxFuture<'static, bool> + Send + Sync>),
}

pub struct Proxy {
    /// The database's URL, leading through the proxy.
    pub url: String,
    link: watch::Sender<Link>,
    task: JoinHandle<()>,
}

impl Proxy {
    pub fn plain(rig: &Rig) -> Self {
        Self::start(rig, None)
    }

    /// Takes nothing but TLS, with the certificate in `tests/stores/tls`.
    pub fn tls(rig: &Rig) -> Self {
        let certificate = CertificateDer::from_pem_slice(include_bytes!("../tls/server.pem"));
        let key = PrivateKeyDer::from_pem_slice(include_bytes!("../tls/server.key"));
        let config =
            ServerConfig::builder_with_provider(crypto::aws_lc_rs::default_provider().into())
                .with_safe_default_protocol_versions()
                .unwrap()
                .with_no_client_auth()
                .with_single_cert(vec![certificate.unwrap()], key.unwrap());
        Self::start(rig, Some(Arc::new(config.unwrap()).into()))
    }

    pub fn set(&self, link: Link) {
        self.link.send_replace(link);
    }

    fn start(rig: &Rig, tls: Option<TlsAcceptor>) -> Self {
        let kind = rig.kind;
        let database = checkmate_store_kit::Address::parse(rig.url()).unwrap().to_string();
        let link = watch::Sender::new(Link::Up);
        block_on(async {
            let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
            let url = rig.url().replace(&database, &listener.local_addr().unwrap().to_string());
            let shared = link.clone();
            let task = tokio::spawn(async move {
                let mut connections = JoinSet::new();
                while let Ok((client, _)) = listener.accept().await {
                    connections.spawn(serve(
                        kind,
                        client,
                        database.clone(),
                        tls.clone(),
                        shared.clone(),
                    ));
                }
            });
            Self { url, link, task }
        })
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn serve(
    kind: Kind,
    mut client: TcpStream,
    database: String,
    tls: Option<TlsAcceptor>,
    link: watch::Sender<Link>,
) -> io::Result<()> {
    let database = TcpStream::connect(database).await?;
    client.set_nodelay(true)?;
    database.set_nodelay(true)?;
    let Some(tls) = tls else { return relay(client, database, &link).await };
    if kind == Kind::Postgres {
        // Its client asks in the clear whether the server speaks TLS.
        client.read_exact(&mut [0; 8]).await?;
        client.write_all(b"S").await?;
    }
    relay(tls.accept(client).await?, database, &link).await
}

async fn relay(
    client: impl AsyncRead + AsyncWrite,
    database: TcpStream,
    link: &watch::Sender<Link>,
) -> io::Result<()> {
    let (from_client, to_client) = tokio::io::split(client);
    let (from_database, to_database) = database.into_split();
    let mut changes = link.subscribe();
    tokio::select! {
        biased;
        () = async { drop(changes.wait_for(|link| matches!(link, Link::Down)).await) } => Ok(()),
        ended = pump(from_client, to_database, link, false) => ended,
        ended = pump(from_database, to_client, link, true) => ended,
    }
}

async fn pump(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    link: &watch::Sender<Link>,
    replies: bool,
) -> io::Result<()> {
    let (mut buffer, mut changes) = (vec![0; 1 << 16], link.subscribe());
    loop {
        let length = from.read(&mut buffer).await?;
        let now = changes.wait_for(|link| !matches!(link, Link::Frozen)).await.unwrap().clone();
        match now {
            _ if length == 0 => return Ok(()),
            Link::LosingReply(has_landed) if replies && has_landed().await => {
                // Another connection may have got here first, and the test have moved on since.
                link.send_modify(|link| {
                    if matches!(link, Link::LosingReply(_)) {
                        *link = Link::Down;
                    }
                });
                return Ok(());
            }
            _ => to.write_all(&buffer[..length]).await?,
        }
        to.flush().await?;
    }
}
