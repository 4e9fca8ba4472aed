//! Connections to the primary, made afresh after any failure, since it may have moved.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use checkmate_ports::outbound::{StoreError, StoreResult};
use checkmate_store_kit::durability::DurabilityCheck;
use checkmate_store_kit::{Address, Call, Opening, deadline};
use deadpool_redis::redis::aio::ConnectionLike;
use deadpool_redis::redis::cluster_async::ClusterConnection;
use deadpool_redis::redis::{
    AsyncConnectionConfig, ConnectionAddr, ConnectionInfo, ErrorKind, FromRedisValue, Pipeline,
    RedisError, RedisResult, ScriptInvocation, ServerErrorKind, Value, pipe,
};
use deadpool_redis::{Hook, Manager, Pool, PoolError, Runtime};

use crate::durability::{Replicas, Settings, Waits};
use crate::schema::Keys;
use crate::topology::{Topology, no_delay};

const WATCH_EVERY: Duration = Duration::from_millis(500);
/// A primary with no replica is asked only once in so many rounds.
const LONE_ROUNDS: u8 = 10;

pub(crate) struct Database {
    address: Address,
    /// The key that names the namespace's node.
    formats: String,
    topology: tokio::sync::Mutex<Topology>,
    link: Mutex<Option<Arc<Link>>>,
    durability: Arc<DurabilityCheck>,
    waits: Mutex<Waits>,
    replicas: Mutex<Replicas>,
}

enum Link {
    Primary(Pool, ConnectionAddr),
    /// It is shared by all calls, and follows the cluster's redirections by itself.
    Cluster(ClusterConnection),
}

#[derive(Clone, Copy)]
enum Request<'a> {
    Commands(&'a Pipeline),
    Script(&'a ScriptInvocation<'a>),
    /// A script that is answered once its write will outlive the primary.
    Write(&'a ScriptInvocation<'a>),
    /// One command, answered once the replicas have what it read.
    Replicated(&'a Pipeline),
}

impl Database {
    pub(crate) fn connect(opening: &Opening) -> StoreResult<(Arc<Self>, Keys)> {
        // With two providers compiled in, rustls panics unless one has been chosen.
        let _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
        let address = Address::parse(&opening.url)?;
        let topology = Topology::of(&address)?;
        let keys = Keys::new(&opening.namespace, matches!(topology, Topology::Cluster(_)));
        let database = Arc::new(Self {
            address,
            formats: keys.formats.clone(),
            topology: topology.into(),
            link: Mutex::default(),
            durability: DurabilityCheck::new(opening).into(),
            waits: Mutex::default(),
            replicas: Mutex::default(),
        });
        tokio::spawn(watch(Arc::downgrade(&database)));
        Ok((database, keys))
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

    pub(crate) async fn write<T: FromRedisValue>(
        &self,
        script: &ScriptInvocation<'_>,
    ) -> StoreResult<T> {
        self.read(self.send(Request::Write(script)).await?)
    }

    /// A move whose write was never confirmed must not be confirmed by a read.
    pub(crate) async fn read_replicated<T: FromRedisValue>(
        &self,
        command: Pipeline,
    ) -> StoreResult<T> {
        self.read(self.send(Request::Replicated(&command)).await?)
    }

    fn read<T: FromRedisValue>(&self, reply: Value) -> StoreResult<T> {
        T::from_redis_value(reply).map_err(|error| self.failed(error.into()))
    }

    /// It is not generic, so that the driver is compiled once and not for each kind of reply.
    fn send<'a>(&'a self, request: Request<'a>) -> Call<'a, Value> {
        Box::pin(self.send_on_link(request))
    }

    async fn send_on_link(&self, request: Request<'_>) -> StoreResult<Value> {
        let mut used = None;
        let reply = deadline::call(async {
            match &**used.insert(self.link().await?) {
                Link::Cluster(cluster) => self.send_to(&mut cluster.clone(), request).await,
                Link::Primary(pool, _) => match pool.get().await {
                    Ok(mut connection) => self.send_to(&mut connection, request).await,
                    Err(PoolError::Backend(cause)) => Err(self.failed(cause)),
                    Err(other) => Err(self.address.unavailable(&other)),
                },
            }
        })
        .await;
        // A demoted primary answers `READONLY` on a connection that stays healthy for ever.
        if let (Err(_), Some(used)) = (&reply, used) {
            lock(&self.link).take_if(|link| Arc::ptr_eq(link, &used));
        }
        reply
    }

    async fn send_to(
        &self,
        to: &mut impl ConnectionLike,
        request: Request<'_>,
    ) -> StoreResult<Value> {
        let failed = |error| self.failed(error);
        let ask = async {
            let answers = Settings::questions(&self.formats).query_async(to).await;
            let settings = answers.and_then(Settings::read).map_err(failed)?;
            lock(&self.waits).disk = settings.waits_for_disk();
            let answers = Replicas::questions(&self.formats).query_async(to).await;
            answers.and_then(|answers| self.note_replicas(answers)).map_err(failed)?;
            Ok(settings.durability())
        };
        self.durability.pass(ask).await?;

        let waits = *lock(&self.waits);
        let (mut commands, waits) = match request {
            Request::Commands(commands) => return commands.query_async(to).await.map_err(failed),
            Request::Write(script) if waits != Waits::default() => {
                (pipe().invoke_script(script).clone(), waits)
            }
            Request::Script(script) | Request::Write(script) => {
                return script.invoke_async(to).await.map_err(failed);
            }
            Request::Replicated(command) => (command.clone(), Waits { disk: false, ..waits }),
        };
        if waits != Waits::default() {
            waits.add_to(&mut commands, &self.formats);
        }
        let mut replies: Vec<Value> = commands.query_async(to).await.map_err(failed)?;
        // The driver loads a script that Redis lacks, but not within a pipeline.
        if let (Request::Write(script), Some(Value::ServerError(error))) =
            (request, replies.first())
            && error.kind() == Some(ServerErrorKind::NoScript)
        {
            script.load_async(to).await.map_err(failed)?;
            replies = commands.query_async(to).await.map_err(failed)?;
        }
        let reply = replies.remove(0).extract_error().map_err(failed)?;
        let shortfall = waits.shortfall(replies).map_err(failed)?;
        shortfall.map_or(Ok(reply), |cause| Err(StoreError::Unavailable(cause)))
    }

    fn note_replicas(&self, answers: Vec<Value>) -> RedisResult<()> {
        let mut replicas = lock(&self.replicas);
        replicas.read(answers, Instant::now())?;
        lock(&self.waits).replicas = replicas.wanted();
        Ok(())
    }

    fn failed(&self, error: RedisError) -> StoreError {
        let is_refused = error.kind() == ErrorKind::AuthenticationFailed
            || matches!(error.code(), Some("NOAUTH" | "NOPERM" | "WRONGPASS" | "DENIED" | "ERR"));
        self.address.failed(&error, is_refused)
    }

    async fn link(&self) -> StoreResult<Arc<Link>> {
        let failed = |error| self.failed(error);
        if let Some(link) = &*lock(&self.link) {
            return Ok(Arc::clone(link));
        }
        // One call makes it, and the others wait for that.
        let mut topology = self.topology.lock().await;
        if let Some(link) = &*lock(&self.link) {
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
        self.durability.renew();
        Ok(Arc::clone(lock(&self.link).insert(made.into())))
    }

    fn pool(&self, server: ConnectionInfo) -> StoreResult<Link> {
        let at = server.addr().clone();
        let timeouts = AsyncConnectionConfig::new()
            .set_connection_timeout(Some(deadline::CONNECT))
            .set_response_timeout(Some(deadline::CONNECT));
        let manager = Manager::new_with_config(server.set_tcp_settings(no_delay()), timeouts)
            .map_err(|error| self.address.misconfigured(&error))?;
        let durability = Arc::clone(&self.durability);
        let renew = Hook::sync_fn(move |_, _| {
            durability.renew();
            Ok(())
        });
        let pool = Pool::builder(manager).max_size(32).post_create(renew).runtime(Runtime::Tokio1);
        Ok(Link::Primary(pool.build().map_err(|error| self.address.misconfigured(&error))?, at))
    }

    /// Sentinel names a new primary some ten seconds before the old one refuses writes.
    async fn follow_sentinel(&self) {
        let Topology::Sentinel(sentinel) = &mut *self.topology.lock().await else { return };
        let named = tokio::time::timeout(deadline::CONNECT, sentinel.async_get_client()).await;
        if let Ok(Ok(named)) = named {
            let named = named.get_connection_info().addr();
            lock(&self.link).take_if(|link| matches!(&**link, Link::Primary(_, at) if at != named));
        }
    }
}

/// Keeps up with which node is the primary, and with its replicas.
async fn watch(database: Weak<Database>) {
    for round in (0..LONE_ROUNDS).cycle() {
        tokio::time::sleep(WATCH_EVERY).await;
        let Some(database) = database.upgrade() else { return };
        database.follow_sentinel().await;
        let has_replicas = lock(&database.waits).replicas > 0;
        if database.durability.is_wanted()
            && (has_replicas || round == 0)
            && let Ok(Value::Array(answers)) =
                database.send(Request::Commands(&Replicas::questions(&database.formats))).await
        {
            // The next round asks again.
            let _ = database.note_replicas(answers);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
