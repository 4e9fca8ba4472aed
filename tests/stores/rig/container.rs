//! A server in a container, through testcontainers.

use std::collections::HashMap;
use std::env;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use checkmate_store_kit::Access;
use testcontainers::bollard::models::PortBinding;
use testcontainers::core::IntoContainerPort;
use testcontainers::core::client::docker_client_instance;
use testcontainers::runners::AsyncRunner;
use testcontainers::{ContainerAsync, GenericImage, ImageExt};

use super::{Kind, PREFIX, block_on, free_port};
use crate::stores;

const START_DEADLINE: Duration = Duration::from_secs(300);
/// Without it, `mongo:8.0` does not start on Linux 6.19 to 7.0.13.
const RSEQ: (&str, &str) = ("GLIBC_TUNABLES", "glibc.pthread.rseq=1");

/// How an official image is run.
struct Recipe {
    image: &'static str,
    port: u16,
    env: &'static [(&'static str, &'static str)],
    command: &'static [&'static str],
    url: &'static str,
}

#[rustfmt::skip]
fn recipe(kind: Kind) -> Recipe {
    match kind {
        Kind::Postgres => Recipe {
            image: "postgres:17.6",
            port: 5432,
            env: &[("POSTGRES_PASSWORD", "knight-to-f3")],
            command: &["postgres", "-c", "max_connections=300"],
            url: "postgres://postgres:knight-to-f3@HOST/postgres",
        },
        Kind::Redis => Recipe {
            image: "redis:8.2",
            port: 6379,
            env: &[],
            command: &["redis-server", "--requirepass", "knight-to-f3", "--appendonly", "yes", "--appendfsync", "always"],
            url: "redis://:knight-to-f3@HOST",
        },
        Kind::Mongodb => Recipe {
            image: "mongo:8.0",
            port: 27017,
            env: &[("MONGO_INITDB_ROOT_USERNAME", "checkmate"), ("MONGO_INITDB_ROOT_PASSWORD", "knight-to-f3"), RSEQ],
            command: &[],
            url: "mongodb://checkmate:knight-to-f3@HOST/checkmate?authSource=admin",
        },
        Kind::Cassandra => Recipe {
            image: "cassandra:5.0",
            port: 9042,
            env: &[("MAX_HEAP_SIZE", "1G")],
            // The image has no variable that turns passwords on, or that syncs each write.
            command: &["bash", "-c", "sed -i -e s/AllowAllAuthenticator/PasswordAuthenticator/ -e s/AllowAllAuthorizer/CassandraAuthorizer/ -e /^commitlog_sync:/s/periodic/batch/ -e /^commitlog_sync_period/d /etc/cassandra/cassandra.yaml && exec docker-entrypoint.sh cassandra -f"],
            url: "cassandra://cassandra:cassandra@HOST/checkmate",
        },
        Kind::Neo4j => Recipe {
            image: "neo4j:5.26-community",
            port: 7687,
            env: &[("NEO4J_AUTH", "neo4j/knight-to-f3")],
            command: &[],
            url: "neo4j://neo4j:knight-to-f3@HOST",
        },
        Kind::Memory | Kind::Sqlite => panic!("{kind} has no server"),
    }
}

/// Whether to use containers: as `CHECKMATE_TEST_DATABASES` says, or else if an engine answers.
pub fn wanted() -> bool {
    static WANTED: LazyLock<bool> = LazyLock::new(|| {
        let wanted = match env::var("CHECKMATE_TEST_DATABASES").as_deref() {
            Ok("containers") => true,
            Ok("native") => false,
            Ok(other) => {
                panic!("CHECKMATE_TEST_DATABASES is `containers` or `native`, not `{other}`")
            }
            Err(_) => block_on(async {
                let ping = async { docker_client_instance().await.ok()?.ping().await.ok() };
                matches!(tokio::time::timeout(Duration::from_secs(10), ping).await, Ok(Some(_)))
            }),
        };
        eprintln!("databases: {}", if wanted { "testcontainers" } else { "scripts/databases" });
        wanted
    });
    *WANTED
}

pub struct Container {
    pub url: String,
    /// Taken when dropped, as removing it needs the runtime.
    running: Option<ContainerAsync<GenericImage>>,
}

impl Container {
    pub fn start(kind: Kind) -> Self {
        let recipe = recipe(kind);
        let chosen = env::var(format!("CHECKMATE_TEST_IMAGE_{}", kind.to_string().to_uppercase()));
        let image = chosen.as_deref().unwrap_or(recipe.image);
        let tagged = image.rsplit_once(':').filter(|(_, tag)| !tag.contains('/'));
        let (name, tag) = tagged.unwrap_or((image, "latest"));
        // On loopback alone, and fixed, since a port that Docker picks changes on a restart.
        let port = free_port();
        let binding =
            PortBinding { host_ip: Some("127.0.0.1".into()), host_port: Some(port.to_string()) };
        let bindings = HashMap::from([(format!("{}/tcp", recipe.port), Some(vec![binding]))]);
        let request = GenericImage::new(name, tag)
            .with_exposed_port(recipe.port.tcp())
            .with_cmd(recipe.command.iter().copied())
            .with_host_config_modifier(move |host| {
                host.publish_all_ports = Some(false);
                host.port_bindings = Some(bindings.clone());
            });
        let request = recipe
            .env
            .iter()
            .fold(request, |request, (name, value)| request.with_env_var(*name, *value));
        let running = block_on(request.start()).unwrap_or_else(|error| {
            panic!("cannot run {image}: {error}\nCHECKMATE_TEST_DATABASES=native needs no images.")
        });
        let url = recipe.url.replace("HOST", &format!("127.0.0.1:{port}"));
        let container = Self { url, running: Some(running) };
        container.await_connection();
        container
    }

    pub fn while_stopped(&self, outage: impl FnOnce()) {
        let running = self.running.as_ref().unwrap();
        block_on(running.stop_with_timeout(Some(90))).unwrap();
        outage();
        block_on(running.start()).unwrap();
        self.await_connection();
    }

    fn await_connection(&self) {
        let (running, started) = (self.running.as_ref().unwrap(), Instant::now());
        block_on(async {
            while let Err(error) = stores::open(&self.url, PREFIX, Access::Write).await {
                if started.elapsed() > START_DEADLINE || !running.is_running().await.unwrap() {
                    let log = [running.stdout_to_vec().await, running.stderr_to_vec().await];
                    let log = log.map(Result::unwrap_or_default).concat();
                    panic!("{error}\n{}", String::from_utf8_lossy(&log));
                }
                tokio::time::sleep(Duration::from_millis(500)).await;
            }
        });
    }
}

impl Drop for Container {
    fn drop(&mut self) {
        block_on(async { drop(self.running.take()) });
    }
}

pub fn check_compose_file() {
    let compose = include_str!("../../../compose.yaml");
    for kind in Kind::servers() {
        let Recipe { image, port, env, url, .. } = recipe(kind);
        let url = url.replace("HOST", &format!("{kind}:{port}"));
        let lines = [format!("image: {image}\n"), format!("profiles: [{kind}]"), url];
        let variables = env.iter().map(|(name, value)| format!("{name}: {value}\n"));
        for expected in lines.into_iter().chain(variables) {
            assert!(compose.contains(&expected), "compose.yaml lacks {expected}");
        }
    }
}
