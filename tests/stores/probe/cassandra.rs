//! Cassandra, from `system_schema`.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;

use async_trait::async_trait;
use checkmate_cassandra::driver::client::session::Session;
use checkmate_cassandra::driver::client::session_builder::SessionBuilder;
use checkmate_cassandra::driver::errors::TranslationError;
use checkmate_cassandra::driver::policies::address_translator::{
    AddressTranslator, UntranslatedPeer,
};
use checkmate_cassandra::driver::value::{CqlValue, Row};
use checkmate_store_kit::Address;
use checkmate_store_kit::model::IndexKind;

use super::{Facts, concerns};
use crate::rig::Rig;

pub async fn observe(rig: &Rig<'_>, facts: &mut Facts) {
    let from = |table| format!("FROM system_schema.{table} WHERE keyspace_name = 'checkmate'");
    let columns =
        format!("SELECT table_name, column_name, type, kind, position {}", from("columns"));
    let mut keys = BTreeMap::<_, BTreeMap<_, _>>::new();
    for row in ask(rig, &columns).await.into_iter().filter(|row| concerns(rig, &row[0])) {
        let [table, column, type_name, kind, position] = row.try_into().unwrap();
        let shared = if kind == "static" { " static" } else { "" };
        facts.entity(&table, "table");
        facts.field(&table, &column, &format!("{type_name}{shared}"));
        if position != "-1" {
            keys.entry(table).or_default().insert((kind == "clustering", position), column);
        }
    }
    for (table, key) in keys {
        facts.index(&table, IndexKind::Primary, &key.into_values().collect::<Vec<_>>().join(","));
    }
    let indexes = format!("SELECT table_name, options['target'] {}", from("indexes"));
    for row in ask(rig, &indexes).await.iter().filter(|row| concerns(rig, &row[0])) {
        facts.index(&row[0], IndexKind::Lookup, &row[1]);
    }
}

/// Each cell as text, as a shell shows it.
pub async fn ask(rig: &Rig<'_>, text: &str) -> Vec<Vec<String>> {
    let result = connect(rig).await.query_unpaged(text, ()).await.unwrap();
    let show = |cell: Option<CqlValue>| match cell {
        Some(CqlValue::Text(text)) => text,
        other => other.map(|value| value.to_string()).unwrap_or_default(),
    };
    if !result.is_rows() {
        return Vec::new();
    }
    let rows = result.into_rows_result().unwrap();
    rows.rows::<Row>()
        .unwrap()
        .map(|row| row.unwrap().columns.into_iter().map(show).collect())
        .collect()
}

pub async fn load(rig: &Rig<'_>, dump: &str) {
    let session = connect(rig).await;
    for statement in dump.lines() {
        session.query_unpaged(statement, ()).await.unwrap();
    }
}

async fn connect(rig: &Rig<'_>) -> Session {
    let address = Address::parse(rig.url()).unwrap();
    let node = address.to_string().parse().unwrap();
    let session = SessionBuilder::new()
        .known_node_addr(node)
        .address_translator(Arc::new(Published(node)))
        .user(address.user.unwrap(), address.password.unwrap())
        .fetch_schema_metadata(false);
    session.build().await.unwrap()
}

/// A container's node advertises an address that the host may not reach.
struct Published(SocketAddr);

#[async_trait]
impl AddressTranslator for Published {
    async fn translate_address(
        &self,
        _: &UntranslatedPeer,
    ) -> Result<SocketAddr, TranslationError> {
        Ok(self.0)
    }
}
