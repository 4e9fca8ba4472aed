//! Creates the keyspace, the tables and the sums. Every step can be repeated, so servers that start together
//! need no lock.

use std::collections::HashMap;

use checkmate_ports::outbound::StoreResult;
use checkmate_store_kit::catalogue::Repair;
use checkmate_store_kit::format::{self, Plan, Step};
use scylla::errors::DbError;
use scylla::value::Row;

use crate::CassandraStore;
use crate::connect::{Cluster, database_error, integer, text};
use crate::schema::Cql;

impl CassandraStore {
    /// Does what is left of `plan` once its tables are there.
    pub(crate) async fn finish(&self, plan: Plan) -> StoreResult<()> {
        if plan.steps.contains(&Step::Sums) {
            self.sums.sum_all(self).await?;
        }
        for (name, number) in plan.records {
            self.record(name, number).await?;
        }
        Ok(())
    }
}

impl Cluster {
    pub(crate) async fn create_schema(
        &self,
        recorded: &[(String, i64)],
        cql: &Cql,
    ) -> StoreResult<Plan> {
        self.check_durability().await?;
        let plan = format::plan(recorded)?;
        // An account may be allowed to create tables in a keyspace, but not keyspaces.
        let find_keyspace = format!(
            "SELECT replication FROM system_schema.keyspaces WHERE keyspace_name = '{}'",
            cql.keyspace
        );
        if plan.steps.contains(&Step::First) && self.query(&find_keyspace).await?.is_empty() {
            self.query(&cql.create_keyspace(self.smallest_data_centre().min(3))).await?;
        }
        for statement in plan.steps.iter().flat_map(|&step| cql.schema(step)) {
            self.query(&statement).await?;
        }
        Ok(plan)
    }

    /// The table itself is asked, as `system_schema` lists one before it can be read.
    pub(crate) async fn recorded_formats(&self, cql: &Cql) -> StoreResult<Vec<(String, i64)>> {
        let result = self.session.query_unpaged(cql.statements.read_formats.as_str(), ()).await;
        if matches!(result.as_ref().err().and_then(database_error), Some(DbError::Invalid)) {
            return Ok(Vec::new());
        }
        formats(&self.rows(result)?)
    }

    pub(crate) fn smallest_data_centre(&self) -> usize {
        let mut nodes = HashMap::new();
        for node in self.session.get_cluster_state().get_nodes_info() {
            *nodes.entry(node.datacenter.clone()).or_insert(0) += 1;
        }
        nodes.into_values().min().unwrap_or(1)
    }
}

pub(crate) fn formats(rows: &[Row]) -> StoreResult<Vec<(String, i64)>> {
    rows.iter().map(|row| Ok((text(row, 0, "data")?, integer(row, 1, "version")?))).collect()
}
