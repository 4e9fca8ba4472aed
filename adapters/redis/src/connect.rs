//! From a URL to a pool of connections, with the formats checked.

use checkmate_ports::outbound::store::StoreError;
use checkmate_store_kit::format::{self, Schema};
use checkmate_store_kit::{Address, deadline};
use deadpool_redis::redis::io::tcp::TcpSettings;
use deadpool_redis::redis::{
    AsyncConnectionConfig, Client, FromRedisValue, Pipeline, ScriptInvocation, TlsCertificates, cmd,
};
use deadpool_redis::{Connection, Manager, Pool, PoolError, Runtime};

use crate::schema::{Keys, one};

pub(crate) struct Database {
    pool: Pool,
    address: Address,
}

impl Database {
    pub(crate) fn connect(url: &str) -> Result<Self, StoreError> {
        // With two providers compiled in, rustls panics unless one has been chosen.
        let _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
        let address = Address::parse(url)?;
        address.host()?;
        address.allow_options(&["ca_file", "protocol"])?;
        let client = match address.ca_file(address.scheme == "rediss")? {
            Some((_, pem)) => Client::build_with_tls(
                address.url(),
                TlsCertificates { client_tls: None, root_cert: Some(pem) },
            ),
            None => Client::open(address.url()),
        };
        let server = client.map_err(|error| address.misconfigured(&error))?;
        let server = server.get_connection_info().clone();
        let server = server.set_tcp_settings(TcpSettings::default().set_nodelay(true));
        let timeouts = AsyncConnectionConfig::new()
            .set_connection_timeout(Some(deadline::CONNECT))
            .set_response_timeout(Some(deadline::CONNECT));
        let manager = Manager::new_with_config(server, timeouts)
            .map_err(|error| address.misconfigured(&error))?;
        let pool = Pool::builder(manager).max_size(32).runtime(Runtime::Tokio1).build();
        Ok(Self { pool: pool.map_err(|error| address.misconfigured(&error))?, address })
    }

    /// Redis has no schema: a key appears when it is first written.
    pub(crate) async fn migrate(&self, keys: &Keys) -> Result<(), StoreError> {
        let (recorded,): (Vec<(String, i64)>,) =
            self.run(one(cmd("HGETALL").arg(&keys.formats))).await?;
        if format::check(&recorded)? == Schema::Missing {
            for (data, version) in format::CURRENT {
                self.run::<()>(one(cmd("HSETNX").arg(&keys.formats).arg(data).arg(version)))
                    .await?;
            }
        }
        Ok(())
    }

    pub(crate) async fn run<T: FromRedisValue>(&self, commands: Pipeline) -> Result<T, StoreError> {
        deadline::call(async {
            let reply = commands.query_async(&mut self.connection().await?).await;
            reply.map_err(|error| self.address.unavailable(&error))
        })
        .await
    }

    pub(crate) async fn invoke<T: FromRedisValue>(
        &self,
        script: &ScriptInvocation<'_>,
    ) -> Result<T, StoreError> {
        deadline::call(async {
            let reply = script.invoke_async(&mut self.connection().await?).await;
            reply.map_err(|error| self.address.unavailable(&error))
        })
        .await
    }

    async fn connection(&self) -> Result<Connection, StoreError> {
        self.pool.get().await.map_err(|error| match error {
            PoolError::Backend(cause) => self.address.unavailable(&cause),
            other => self.address.unavailable(&other),
        })
    }
}
