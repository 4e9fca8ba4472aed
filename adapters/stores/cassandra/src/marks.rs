//! A partition for each list, and a row for each mark.

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::backup::Page;
use checkmate_ports::outbound::marks::{Mark, MarkList, MarkStore};
use checkmate_store_kit::backup;

use crate::CassandraStore;
use crate::connect::{integer, text};

#[async_trait]
impl MarkStore for CassandraStore {
    async fn set_mark(&self, list: MarkList<'_>, name: &str, at_ms: i64) -> StoreResult<()> {
        let values = (at_ms, list.to_string(), name);
        self.database.run(&self.database.statements.set_mark, values).await.map(drop)
    }

    async fn mark(&self, list: MarkList<'_>, name: &str) -> StoreResult<Option<i64>> {
        let found = self.database.run(&self.database.statements.mark, (list.to_string(), name));
        found.await?.first().map(|row| integer(row, 0, "at_ms")).transpose()
    }

    async fn marks(&self, list: MarkList<'_>, cursor: Option<&str>) -> StoreResult<Page<Mark>> {
        let after = (list.to_string(), cursor.unwrap_or_default());
        let rows = self.database.run(&self.database.statements.marks_after, after).await?;
        let marks = rows.iter().map(|row| Ok((text(row, 0, "name")?, integer(row, 1, "at_ms")?)));
        Ok(backup::in_order(marks.collect::<StoreResult<_>>()?, |(name, _): &Mark| name.clone()))
    }
}
