//! A document for each mark, whose id sorts it into its list.

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::backup::Page;
use checkmate_ports::outbound::marks::{Mark, MarkList, MarkStore};
use checkmate_store_kit::backup::{self, PAGE};
use mongodb::bson::doc;
use mongodb::options::FindOptions;

use crate::connect::{integer, text};
use crate::{MongoStore, schema};

#[async_trait]
impl MarkStore for MongoStore {
    async fn set_mark(&self, list: MarkList<'_>, name: &str, at_ms: i64) -> StoreResult<()> {
        let set = schema::set_mark(&list.to_string(), name, at_ms.into());
        self.database.upsert(&self.database.marks, set).await
    }

    async fn mark(&self, list: MarkList<'_>, name: &str) -> StoreResult<Option<i64>> {
        let mark = schema::mark(&list.to_string(), name);
        let found = self.database.find(&self.database.marks, mark, None).await?;
        found.first().map(|mark| integer(mark, "at_ms")).transpose()
    }

    async fn marks(&self, list: MarkList<'_>, cursor: Option<&str>) -> StoreResult<Page<Mark>> {
        let later = schema::marks_after(&list.to_string(), cursor.unwrap_or_default());
        let in_order = FindOptions::builder().sort(doc! { "_id": 1 }).limit(PAGE as i64).build();
        let found = self.database.find_with(&self.database.marks, later, in_order).await?;
        let marks = found.iter().map(|mark| Ok((text(mark, "name")?, integer(mark, "at_ms")?)));
        Ok(backup::in_order(marks.collect::<StoreResult<_>>()?, |(name, _): &Mark| name.clone()))
    }
}
