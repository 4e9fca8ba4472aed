//! A node for each mark.

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::backup::Page;
use checkmate_ports::outbound::marks::{Mark, MarkList, MarkStore};
use checkmate_store_kit::{backup, codec, format};
use neo4rs::{Row, query};

use crate::Neo4jStore;

#[async_trait]
impl MarkStore for Neo4jStore {
    async fn set_mark(&self, list: MarkList<'_>, name: &str, at_ms: i64) -> StoreResult<()> {
        let set = query(&self.cypher.set_mark).param("list", list.to_string());
        let set = set.param("name", name).param("at_ms", at_ms);
        self.database.ask(set).await?.first().map(drop).ok_or_else(format::wiped)
    }

    async fn mark(&self, list: MarkList<'_>, name: &str) -> StoreResult<Option<i64>> {
        let mark = query(&self.cypher.mark).param("list", list.to_string()).param("name", name);
        self.database.ask(mark).await?.first().map(at_ms).transpose()
    }

    async fn marks(&self, list: MarkList<'_>, cursor: Option<&str>) -> StoreResult<Page<Mark>> {
        let later = query(&self.cypher.marks_after).param("list", list.to_string());
        let rows = self.database.ask(later.param("after", cursor.unwrap_or_default())).await?;
        let mark =
            |row: &Row| Ok((row.get("name").map_err(|_| codec::damaged("name"))?, at_ms(row)?));
        let marks = rows.iter().map(mark).collect::<StoreResult<_>>()?;
        Ok(backup::in_order(marks, |(name, _): &Mark| name.clone()))
    }
}

fn at_ms(row: &Row) -> StoreResult<i64> {
    row.get("at_ms").map_err(|_| codec::damaged("at_ms"))
}
