//! checkmate's Cassandra store, through the scylla driver.

mod backup;
mod catalogue;
mod connect;
mod durability;
mod games;
mod marks;
mod migrate;
mod model;
mod schema;
mod statistics;

use std::sync::Arc;

use async_trait::async_trait;
use checkmate_ports::outbound::{Store, StoreResult};
use checkmate_store_kit::deadline::Detached;
use checkmate_store_kit::format::{self, Plan, Step};
use checkmate_store_kit::sums::Sums;
use checkmate_store_kit::{Access, Call, Opening, ReadOnly};
pub use model::model;
/// For tests that look into the database themselves.
pub use scylla as driver;

use crate::connect::{Cluster, Database};
use crate::schema::Cql;

/// Keeps each day's statistics, and each game, in a partition of its own.
pub struct CassandraStore {
    database: Arc<Database>,
    appends: Detached,
    sums: Sums,
}

impl CassandraStore {
    /// Connects to a `cassandra://` URL, and creates the keyspace and tables that are missing.
    pub fn open(opening: &Opening) -> Call<'_, Arc<dyn Store>> {
        Box::pin(async move {
            let Opening { namespace, access, .. } = opening;
            let cluster = Cluster::connect(opening).await?;
            let mut cql = Cql::new(&cluster.keyspace, namespace);
            let recorded = cluster.recorded_formats(&cql).await?;
            let plan = match access {
                Access::Read => Plan::default(),
                Access::Write => cluster.create_schema(&recorded, &cql).await?,
            };
            if *access == Access::Read && format::missing(&recorded)?.contains(&Step::Catalogue) {
                cql.read_setups_of_format_1();
            }
            let store = Self {
                database: Database::new(cluster, cql.statements).into(),
                appends: Detached::new(256),
                sums: Sums::default(),
            };
            if *access == Access::Read {
                return ReadOnly::over(store, &recorded, namespace);
            }
            store.database.prepare_all().await?;
            store.finish(plan).await?;
            tokio::spawn(catalogue::prune_periods(Arc::downgrade(&store.database)));
            Ok(Arc::new(store) as _)
        })
    }
}

#[async_trait]
impl Store for CassandraStore {
    async fn close(&self) -> StoreResult<()> {
        self.sums.close(self).await;
        Ok(())
    }
}
