//! Connections to the primary, made afresh after any failure, since it may have moved.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use checkmate_ports::outbound::StoreResult;
use checkmate_store_kit::{Address, Call, deadline};
use deadpool_redis::redis::aio::ConnectionLike;
use deadpool_redis::redis::cluster_async::ClusterConnection;
use deadpool_redis::redis::{
    AsyncConnectionConfig, ConnectionAddr, ConnectionInfo, FromRedisValue, Pipeline, RedisError,
    RedisResult, ScriptInvocation, Value,
};
use deadpool_redis::{Manager, Pool, PoolError, Runtime};

use crate::topology::{Topology, no_delay};

const ASK_SENTINEL_EVERY: Duration = Duration::from_millis(500);

pub(crate) struct Database {
    address: Address,
    is_cluster: bool,
    topology: tokio::sync::Mutex<Topology>,
    link: Mutex<Option<Arc<Link>>>,
}

enum Link {
    Primary(Pool, ConnectionAddr),
    /// It is shared by all calls, and follows the cluster's redirections by itself.
    Cluster(ClusterConnection),
}

enum Request<'a> {
    Commands(&'a Pipeline),
    Script(&'a ScriptInvocation<'a>),
}

impl Database {
    pub(crate) fn connect(url: &str) -> StoreResult<Arc<Self>> {
        // With two providers compiled in, rustls panics unless one has been chosen.
        let _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
        let address = Address::parse(url)?;
        let topology = Topology::of(&address)?;
        let is_cluster = matches!(topology, Topology::Cluster(_));
        let has_sentinel = matches!(topology, Topology::Sentinel(_));
        let database = Arc::new(Self {
            address,
            is_cluster,
            topology: topology.into(),
            link: Mutex::default(),
        });
        if has_sentinel {
            tokio::spawn(follow_sentinel(Arc::downgrade(&database)));
        }
        Ok(database)
    }

    pub(crate) fn is_cluster(&self) -> bool {
        self.is_cluster
    }

    pub(crate) async fn run<T: FromRedisValue>(&self, commands: Pipeline) -> StoreResult<T> {
        self.read(self.send(Request::Commands(&commands)).await?)
    }

    pub(crate) async fn invoke<T: FromRedisValue>(
        &self,
        script: &ScriptInvocation<'_>,
    ) -> StoreResult<T> {
        self.read(self.send(Request::Script(script)).await?)
    }

    fn read<T: FromRedisValue>(&self, reply: Value) -> StoreResult<T> {
        T::from_redis_value(reply)
            .map_err(|error| self.address.unavailable(&RedisError::from(error)))
    }

    /// It is not generic, so that the driver is compiled once and not for each kind of reply.
    fn send<'a>(&'a self, request: Request<'a>) -> Call<'a, Value> {
        Box::pin(self.send_on_link(request))
    }

    async fn send_on_link(&self, request: Request<'_>) -> StoreResult<Value> {
        let (failed, mut used) = (|error| self.address.unavailable(&error), None);
        let reply = deadline::call(async {
            match &**used.insert(self.link().await?) {
                Link::Cluster(cluster) => request.send(&mut cluster.clone()).await.map_err(failed),
                Link::Primary(pool, _) => match pool.get().await {
                    Ok(mut connection) => request.send(&mut connection).await.map_err(failed),
                    Err(PoolError::Backend(cause)) => Err(failed(cause)),
                    Err(other) => Err(self.address.unavailable(&other)),
                },
            }
        })
        .await;
        // A demoted primary answers `READONLY` on a connection that stays healthy for ever.
        if let (Err(_), Some(used)) = (&reply, used) {
            self.current().take_if(|link| Arc::ptr_eq(link, &used));
        }
        reply
    }

    async fn link(&self) -> StoreResult<Arc<Link>> {
        let failed = |error| self.address.unavailable(&error);
        if let Some(link) = &*self.current() {
            return Ok(Arc::clone(link));
        }
        // One call makes it, and the others wait for that.
        let mut topology = self.topology.lock().await;
        if let Some(link) = &*self.current() {
            return Ok(Arc::clone(link));
        }
        let made = match &mut *topology {
            Topology::Single(server) => self.pool(ConnectionInfo::clone(server))?,
            Topology::Sentinel(sentinel) => {
                let primary = sentinel.async_get_client().await.map_err(failed)?;
                self.pool(primary.get_connection_info().clone())?
            }
            Topology::Cluster(nodes) => {
                Link::Cluster(nodes.get_async_connection().await.map_err(failed)?)
            }
        };
        Ok(Arc::clone(self.current().insert(made.into())))
    }

    fn current(&self) -> MutexGuard<'_, Option<Arc<Link>>> {
        self.link.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn pool(&self, server: ConnectionInfo) -> StoreResult<Link> {
        let at = server.addr().clone();
        let timeouts = AsyncConnectionConfig::new()
            .set_connection_timeout(Some(deadline::CONNECT))
            .set_response_timeout(Some(deadline::CONNECT));
        let manager = Manager::new_with_config(server.set_tcp_settings(no_delay()), timeouts)
            .map_err(|error| self.address.misconfigured(&error))?;
        let pool = Pool::builder(manager).max_size(32).runtime(Runtime::Tokio1).build();
        Ok(Link::Primary(pool.map_err(|error| self.address.misconfigured(&error))?, at))
    }
}

/// Sentinel names a new primary some ten seconds before the old one refuses writes, which are lost.
async fn follow_sentinel(database: Weak<Database>) {
    loop {
        tokio::time::sleep(ASK_SENTINEL_EVERY).await;
        let Some(database) = database.upgrade() else { return };
        let Topology::Sentinel(sentinel) = &mut *database.topology.lock().await else { return };
        let named = tokio::time::timeout(deadline::CONNECT, sentinel.async_get_client()).await;
        if let Ok(Ok(named)) = named {
            let named = named.get_connection_info().addr();
            database
                .current()
                .take_if(|link| matches!(&**link, Link::Primary(_, at) if at != named));
        }
    }
}

impl Request<'_> {
    async fn send(&self, to: &mut impl ConnectionLike) -> RedisResult<Value> {
        match self {
            Self::Commands(commands) => commands.query_async(to).await,
            Self::Script(script) => script.invoke_async(to).await,
        }
    }
}
