//! Accepts connections, bounds them, and stops gracefully.
//!
//! Hyper is driven directly because Poem's server has no deadline for a request's head, no limit
//! on connections, spins when descriptors run out, and does not wait for WebSockets.

mod answering;
mod departure;
mod listen;
mod reading;
mod socket;

use std::convert::Infallible;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use checkmate_documents::problem::Problem;
use futures_util::future::join_all;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use poem::http::uri::Scheme;
use poem::web::{LocalAddr, RemoteAddr};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

pub use self::listen::ListenError;
use self::reading::HEAD_LIMIT;
use self::socket::Socket;
use crate::access::{Access, Place};
use crate::body::BODY_DEADLINE;
use crate::handler::RequestHandler;
use crate::hosts::Hosts;
use crate::log::{REQUEST_ID, request_id};
use crate::{Apis, Context, HostName, Origin, Shutdown, refusal};

/// How many connections past the limit are told so at a time. The rest are just closed.
const REFUSALS: usize = 64;
const REFUSAL_DEADLINE: Duration = Duration::from_secs(2);
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// The server's limits.
#[derive(Clone, Debug)]
pub struct Settings {
    /// How many connections may be open, streams included.
    pub max_connections: u32,
    /// How long a connection may go without a whole request head, or without reading our answer.
    pub idle_deadline: Duration,
    /// How long a request's body may take.
    pub body_deadline: Duration,
    /// How long a stop waits for the requests in progress.
    pub shutdown_deadline: Duration,
    /// Further names that the `Host` header may have.
    pub hosts: Vec<HostName>,
    /// The other sites whose pages may call the API.
    pub cors_origins: Vec<Origin>,
    /// Whether to log successes as well as refusals.
    pub log_every_request: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            max_connections: 10_000,
            idle_deadline: Duration::from_secs(30),
            body_deadline: Duration::from_secs(10),
            shutdown_deadline: Duration::from_secs(10),
            hosts: Vec::new(),
            cors_origins: Vec::new(),
            log_every_request: false,
        }
    }
}

/// Bound sockets, ready to serve.
pub struct Server {
    listeners: Vec<(TcpListener, SocketAddr)>,
    name: Option<HostName>,
}

impl Server {
    /// Binds `HOST:PORT`, or a bare port on `localhost`, which is loopback in IPv4 and IPv6.
    pub async fn bind(address: &str) -> Result<Self, ListenError> {
        let name = address.rsplit_once(':').and_then(|(host, _)| host.parse().ok());
        Ok(Self { listeners: listen::bind(address).await?, name })
    }

    /// Whether only this machine can reach it.
    pub fn is_local(&self) -> bool {
        self.listeners.iter().all(|(_, address)| address.ip().to_canonical().is_loopback())
    }

    /// Serves until the context's [`Shutdown`] begins, then finishes the requests in progress.
    pub async fn run(self, apis: Apis, settings: Settings, context: &Context) {
        let limit = settings.max_connections;
        let places = Arc::new(Semaphore::new(limit as usize));
        let open = {
            let places = Arc::clone(&places);
            move || u64::from(limit) - places.available_permits() as u64
        };
        context.metrics.gauge("checkmate_http_connections", "Open connections.", open.clone());

        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new())
            // The socket finds out whether such a client has gone.
            .half_close(true)
            .header_read_timeout(settings.idle_deadline)
            .max_header_size(HEAD_LIMIT)
            .max_buf_size(HEAD_LIMIT);
        let hosts = Hosts { listed: settings.hosts.clone(), own: self.name };
        let acceptor = Arc::new(Acceptor {
            handler: RequestHandler::new(apis, hosts, &settings, context),
            http,
            access: context.access.clone(),
            places: Arc::clone(&places),
            refusals: Arc::new(Semaphore::new(REFUSALS)),
            idle_deadline: settings.idle_deadline,
            body_deadline: settings.body_deadline,
            shutdown: context.shutdown.clone(),
        });

        let accepting = self.listeners.into_iter().map(|(listener, address)| {
            tracing::info!("listening on http://{address}");
            acceptor.accept(listener, address)
        });
        tokio::select! {
            _ = join_all(accepting) => {}
            () = context.shutdown.begun() => {}
        }

        tracing::info!(connections = open(), "no longer accepting connections");
        // Counted rather than acquired: a waiter would take the free places and spoil the count.
        let drained = async {
            while open() > 0 {
                sleep(Duration::from_millis(10)).await;
            }
        };
        if timeout(settings.shutdown_deadline, drained).await.is_err() {
            tracing::warn!(connections = open(), "closing connections that did not finish in time");
        }
    }
}

struct Acceptor {
    handler: RequestHandler,
    http: http1::Builder,
    access: Access,
    places: Arc<Semaphore>,
    refusals: Arc<Semaphore>,
    idle_deadline: Duration,
    body_deadline: Duration,
    shutdown: Shutdown,
}

impl Acceptor {
    async fn accept(self: &Arc<Self>, listener: TcpListener, local: SocketAddr) {
        let mut failing = false;
        loop {
            match listener.accept().await {
                Ok((stream, remote)) => {
                    failing = false;
                    self.admit(stream, local, remote);
                }
                Err(error) if error.kind() == std::io::ErrorKind::ConnectionAborted => {}
                // Out of descriptors, most likely. Trying again at once would spin a core.
                Err(error) => {
                    if !std::mem::replace(&mut failing, true) {
                        tracing::warn!(%error, "cannot accept connections for now");
                    }
                    sleep(ACCEPT_PAUSE).await;
                }
            }
        }
    }

    fn admit(self: &Arc<Self>, stream: TcpStream, local: SocketAddr, remote: SocketAddr) {
        let places = self.access.connection(remote.ip()).and_then(|clients| {
            let full = |_| Problem::at_capacity("The server has too many open connections.");
            Ok((Arc::clone(&self.places).try_acquire_owned().map_err(full)?, clients))
        });
        match places {
            Ok(places) => {
                let socket = Socket::new(stream, places, self.idle_deadline);
                let serving = Arc::clone(self).serve(socket, local, remote);
                tokio::spawn(BODY_DEADLINE.scope(self.body_deadline, serving));
            }
            Err(problem) => {
                let Ok(place) = Arc::clone(&self.refusals).try_acquire_owned() else { return };
                let socket = Socket::new(stream, (place, Place::default()), REFUSAL_DEADLINE);
                tokio::spawn(refuse(socket, problem));
            }
        }
    }

    async fn serve(self: Arc<Self>, socket: Socket, local: SocketAddr, remote: SocketAddr) {
        let (handler, answering) = (&self.handler, &socket.answering());
        let service = service_fn(move |request| {
            // Hyper reads on before it first polls the answer.
            answering.begin();
            async move {
                let (local, remote) = (LocalAddr(local.into()), RemoteAddr(remote.into()));
                let response = handler.answer((request, local, remote, Scheme::HTTP).into()).await;
                answering.end(&response);
                Ok::<_, Infallible>(hyper::Response::from(response))
            }
        });
        let connection = self.http.serve_connection(TokioIo::new(socket), service).with_upgrades();
        let mut connection = pin!(connection);
        // A connection's errors are its client's: a reset, a timeout, or bytes that are not HTTP.
        tokio::select! {
            biased;
            _ = &mut connection => return,
            () = self.shutdown.begun() => connection.as_mut().graceful_shutdown(),
        }
        let _ = connection.await;
    }
}

async fn refuse(socket: Socket, problem: Problem) {
    let service = service_fn(|request| {
        let mut response = refusal::response(problem.clone());
        response.headers_mut().insert(REQUEST_ID, request_id(request.headers()));
        async { Ok::<_, Infallible>(hyper::Response::from(response)) }
    });
    let connection = http1::Builder::new()
        .keep_alive(false)
        .half_close(true)
        .max_buf_size(HEAD_LIMIT)
        .serve_connection(TokioIo::new(socket), service);
    let _ = timeout(REFUSAL_DEADLINE, connection).await;
}
