//! What every case is given: a running database, and a namespace of its own in it.

mod container;
mod native;
mod proxy;

use std::fmt;
use std::net::TcpListener;
use std::sync::{Arc, LazyLock, OnceLock, PoisonError, RwLock};
use std::time::{Duration, Instant};

use checkmate_ports::outbound::{Store, StoreError, StoreResult};
use checkmate_store_kit::Access;
use tempfile::TempDir;
use tokio::runtime::Runtime;

use self::container::Container;
pub use self::container::check_compose_file;
use self::native::Native;
pub use self::proxy::{Link, Proxy};
use crate::common::{PATIENCE, Server};
use crate::stores;

/// Every namespace of the suite starts with this, so anything else in a database is a stray.
pub const PREFIX: &str = "suite";

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    RUNTIME.block_on(work)
}

/// Repeats a call that a busy machine made time out, as every caller of a store may.
pub async fn patiently<T>(call: impl AsyncFn() -> StoreResult<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match call().await {
            Err(StoreError::Unavailable(cause))
                if is_timeout(&cause) && Instant::now() < deadline =>
            {
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
            answer => return answer.unwrap(),
        }
    }
}

fn is_timeout(cause: &str) -> bool {
    let cause = cause.to_lowercase();
    ["timed out", "timeout", "database is locked"].iter().any(|sign| cause.contains(sign))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Memory,
    Sqlite,
    Postgres,
    Redis,
    Mongodb,
    Cassandra,
    Neo4j,
}

impl Kind {
    pub const ALL: [Self; 7] = [
        Self::Memory,
        Self::Sqlite,
        Self::Postgres,
        Self::Redis,
        Self::Mongodb,
        Self::Cassandra,
        Self::Neo4j,
    ];

    pub fn servers() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().skip(2)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// One store's database, started when it is first needed.
pub struct Database {
    kind: Kind,
    /// `None` when it would not start, so that only the first case waits to learn it.
    running: OnceLock<Option<(Host, String)>>,
    users: RwLock<()>,
}

enum Host {
    Process,
    File { _folder: TempDir },
    Native(Native),
    Container(Box<Container>),
}

impl Database {
    pub fn new(kind: Kind) -> Self {
        Self { kind, running: OnceLock::new(), users: RwLock::default() }
    }

    pub fn lend(&self, alone: bool, case: impl Fn(&Rig)) {
        let _shared = (!alone).then(|| self.users.read().unwrap_or_else(PoisonError::into_inner));
        let _alone = alone.then(|| self.users.write().unwrap_or_else(PoisonError::into_inner));
        let namespace = format!("{PREFIX}{:012x}", fastrand::u64(..1 << 48));
        // Each case has a SQLite file of its own, which it may lock.
        let own = Self::new(self.kind);
        let database = if self.kind == Kind::Sqlite { &own } else { self };
        case(&Rig { kind: self.kind, namespace, database, login: None, memory: OnceLock::new() });
    }

    fn running(&self) -> &(Host, String) {
        let kind = self.kind;
        // On a thread of its own, since the first to ask may be within the runtime.
        let running =
            self.running.get_or_init(|| std::thread::spawn(move || start(kind)).join().ok());
        running
            .as_ref()
            .unwrap_or_else(|| panic!("{kind} did not start: the cause is printed above"))
    }
}

fn start(kind: Kind) -> (Host, String) {
    match kind {
        Kind::Memory => (Host::Process, "memory".into()),
        Kind::Sqlite => {
            let folder = TempDir::new().unwrap();
            let url = format!("sqlite://{}/checkmate.db", folder.path().display());
            (Host::File { _folder: folder }, url)
        }
        _ if container::wanted() => {
            let container = Container::start(kind);
            let url = container.url.clone();
            (Host::Container(container.into()), url)
        }
        _ => {
            let native = Native::start(kind);
            let url = native.run("url");
            (Host::Native(native), url)
        }
    }
}

pub struct Rig<'a> {
    pub kind: Kind,
    pub namespace: String,
    database: &'a Database,
    /// The URL for another account than the database's owner.
    login: Option<String>,
    memory: OnceLock<Arc<dyn Store>>,
}

impl Rig<'_> {
    pub fn url(&self) -> &str {
        self.login.as_ref().unwrap_or(&self.database.running().1)
    }

    pub fn as_user(&self, user: &str, password: &str) -> Self {
        let (_, place) = self.url().trim_end_matches("?authSource=admin").split_once('@').unwrap();
        Self {
            login: Some(format!("{}://{user}:{password}@{place}", self.kind)),
            ..self.sibling("")
        }
    }

    /// Another namespace of the same database.
    pub fn sibling(&self, suffix: &str) -> Self {
        Self {
            namespace: format!("{}{suffix}", self.namespace),
            login: self.login.clone(),
            memory: OnceLock::new(),
            ..*self
        }
    }

    /// A new connection, as another server would have.
    pub fn open(&self) -> Arc<dyn Store> {
        match self.kind {
            Kind::Memory => self.memory.get_or_init(|| self.open_at("memory")).clone(),
            _ => self.open_at(self.url()),
        }
    }

    pub fn open_at(&self, url: &str) -> Arc<dyn Store> {
        block_on(patiently(async || stores::open(url, &self.namespace, Access::Write).await))
    }

    /// `checkmate serve` on this store.
    pub fn serve(&self) -> Server {
        self.serve_at(self.url())
    }

    pub fn serve_at(&self, url: &str) -> Server {
        // On a busy machine, creating the schema can take longer than a server's start may.
        self.open();
        Server::start(&["--store", url, "--namespace", &self.namespace])
    }

    /// Stops the database's server for as long as `outage` runs.
    pub fn while_stopped(&self, outage: impl FnOnce()) {
        match &self.database.running().0 {
            Host::Native(native) => {
                native.run("stop");
                outage();
                native.run("start");
            }
            Host::Container(container) => container.while_stopped(outage),
            Host::Process | Host::File { .. } => panic!("{} has no server", self.kind),
        }
    }
}

/// A port that can be bound again after a restart: below those that the system hands out.
fn free_port() -> u16 {
    let mut ports = std::iter::repeat_with(|| fastrand::u16(20_000..30_000));
    ports.find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}
