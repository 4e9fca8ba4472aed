//! Whether a write outlives a node: it does in a commit log that is synced first, or on a second node.

use checkmate_ports::outbound::StoreResult;
use checkmate_store_kit::Call;
use checkmate_store_kit::durability::Durability;
use scylla::errors::DbError;
use scylla::value::{CqlValue, Row};

use crate::connect::{Cluster, database_error, text};

const COMMIT_LOG: &str = "SELECT value FROM system_views.settings WHERE name = 'commitlog_sync'";

impl Cluster {
    pub(crate) async fn check_durability(&self) -> StoreResult<()> {
        self.durability.pass(async { self.ask_durability().await }).await
    }

    fn ask_durability(&self) -> Call<'_, Durability> {
        Box::pin(async move {
            let keyspace = &self.keyspace;
            let find = format!(
                "SELECT durable_writes, replication FROM system_schema.keyspaces \
                 WHERE keyspace_name = '{keyspace}'"
            );
            let found = self.query(&find).await?.pop();
            if found.as_ref().is_some_and(|row| row.columns[0] == Some(CqlValue::Boolean(false))) {
                let since = format!("the keyspace {keyspace} has `durable_writes = false`");
                let remedy = "Alter the keyspace to `durable_writes = true`";
                return Ok(Durability::Loses { since, remedy });
            }
            // A quorum of two or more replicas is two or more nodes.
            if found.as_ref().map_or_else(|| self.smallest_data_centre(), replicas) > 1 {
                return Ok(Durability::Keeps);
            }
            let setting = self.session.query_unpaged(COMMIT_LOG, ()).await;
            let error = setting.as_ref().err().and_then(database_error);
            if matches!(error, Some(DbError::Invalid | DbError::Unauthorized)) {
                return Ok(Durability::Hides("commitlog_sync"));
            }
            Ok(match self.rows(setting)?.first().and_then(|row| text(row, 0, "value").ok()) {
                None => Durability::Hides("commitlog_sync"),
                Some(sync) if sync != "periodic" => Durability::Keeps,
                Some(_) => Durability::Loses {
                    since: "the keyspace has one replica and `commitlog_sync` is `periodic`".into(),
                    remedy: "Set `commitlog_sync: batch` in cassandra.yaml and remove \
                             `commitlog_sync_period`, or give the keyspace three replicas",
                },
            })
        })
    }
}

/// The sum over the data centres. A factor may be `3/1`, of which the first number counts.
fn replicas(keyspace: &Row) -> usize {
    let options = keyspace.columns[1].as_ref().and_then(CqlValue::as_map);
    let factor = |(_, value): &(_, CqlValue)| value.as_text()?.split('/').next()?.parse().ok();
    options.into_iter().flatten().filter_map::<usize, _>(factor).sum()
}
