//! A row for each mark.

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::backup::Page;
use checkmate_ports::outbound::marks::{Mark, MarkList, MarkStore};
use checkmate_store_kit::backup::{self, PAGE};
use checkmate_store_kit::deadline;
use sea_orm::ActiveValue::Set;
use sea_orm::sea_query::OnConflict;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, Statement};

use crate::SqlStore;
use crate::connect::cell;
use crate::entities::marks::{ActiveModel, Column, Entity};
use crate::schema::Tables;

#[async_trait]
impl MarkStore for SqlStore {
    async fn set_mark(&self, list: MarkList<'_>, name: &str, at_ms: i64) -> StoreResult<()> {
        let set = self.tables.set_mark(list, name, at_ms);
        deadline::call(self.database.execute(set)).await.map(drop)
    }

    async fn mark(&self, list: MarkList<'_>, name: &str) -> StoreResult<Option<i64>> {
        let mark = self.tables.select(Entity::find_by_id((list.to_string(), name.to_owned())));
        let found = self.database.ask(self.tables.build(&mark)).await?;
        found.first().map(|row| cell(row, "at_ms")).transpose()
    }

    async fn marks(&self, list: MarkList<'_>, cursor: Option<&str>) -> StoreResult<Page<Mark>> {
        let later = self.tables.marks_after(list, cursor.unwrap_or_default());
        let rows = self.database.ask(later).await?;
        let marks = rows.iter().map(|row| Ok((cell(row, "name")?, cell(row, "at_ms")?)));
        Ok(backup::in_order(marks.collect::<StoreResult<_>>()?, |(name, _): &Mark| name.clone()))
    }
}

impl Tables {
    pub(crate) fn set_mark(&self, list: MarkList<'_>, name: &str, at_ms: i64) -> Statement {
        let mark =
            ActiveModel { list: Set(list.to_string()), name: Set(name.into()), at_ms: Set(at_ms) };
        let mut replace = OnConflict::columns([Column::List, Column::Name]);
        replace.update_column(Column::AtMs);
        self.build(self.insert(mark).on_conflict(replace))
    }

    pub(crate) fn marks_after(&self, list: MarkList<'_>, name: &str) -> Statement {
        let later = Entity::find().filter(Column::List.eq(list.to_string()));
        let later = later.filter(Column::Name.gt(name)).order_by_asc(Column::Name);
        self.build(&self.select(later.limit(PAGE as u64)))
    }
}
