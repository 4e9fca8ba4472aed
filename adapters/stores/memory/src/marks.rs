//! A map for each list.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::backup::Page;
use checkmate_ports::outbound::marks::{Mark, MarkList, MarkStore};
use checkmate_store_kit::backup::{self, PAGE};

use crate::described::described;
use crate::{MemoryStore, lock};

described! {
    /// Outages and the last sign of life, behind one lock.
    #[derive(Default)]
    pub(crate) struct Marks {
        /// Each list's names, with their times.
        lists: BTreeMap<String, BTreeMap<String, i64>>,
    }
}

#[async_trait]
impl MarkStore for MemoryStore {
    async fn set_mark(&self, list: MarkList<'_>, name: &str, at_ms: i64) -> StoreResult<()> {
        lock(&self.marks).lists.entry(list.to_string()).or_default().insert(name.into(), at_ms);
        Ok(())
    }

    async fn mark(&self, list: MarkList<'_>, name: &str) -> StoreResult<Option<i64>> {
        Ok(lock(&self.marks).lists.get(&list.to_string()).and_then(|list| list.get(name)).copied())
    }

    async fn marks(&self, list: MarkList<'_>, cursor: Option<&str>) -> StoreResult<Page<Mark>> {
        let (marks, later) = (lock(&self.marks), (cursor.map_or(Unbounded, Excluded), Unbounded));
        let list = marks.lists.get(&list.to_string());
        let found = list.into_iter().flat_map(|list| list.range::<str, _>(later));
        let found = found.take(PAGE).map(|(name, &at_ms)| (name.clone(), at_ms));
        Ok(backup::in_order(found.collect(), |(name, _): &Mark| name.clone()))
    }
}
