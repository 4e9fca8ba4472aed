//! A sorted set of sort keys for each section.

use std::collections::{BTreeSet, HashMap};
use std::ops::Bound::{Excluded, Unbounded};
use std::sync::Arc;

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::catalogue::{Catalogue, Section, SortKey};
use checkmate_store_kit::catalogue::{CatalogueEntry, section_name};

use crate::described::described;
use crate::{MemoryStore, lock};

described! {
    /// The catalogue.
    #[derive(Default)]
    pub(crate) struct Sections {
        /// The games of each section that has any, by a name such as `listed,over,player=ann`.
        sort_keys: HashMap<String, BTreeSet<Arc<SortKey>>>,
    }
}

#[async_trait]
impl Catalogue for MemoryStore {
    async fn find(
        &self,
        section: &Section,
        after: Option<&SortKey>,
        limit: usize,
    ) -> StoreResult<Vec<SortKey>> {
        let sections = &lock(&self.games).sections;
        let Some(sort_keys) = sections.sort_keys.get(&section_name(section)) else {
            return Ok(Vec::new());
        };
        let older = sort_keys.range::<SortKey, _>((Unbounded, after.map_or(Unbounded, Excluded)));
        Ok(older.rev().take(limit).map(|sort_key| SortKey::clone(sort_key)).collect())
    }

    /// The sections change under the same lock as the logs, and so are never wrong.
    async fn correct(&self, _section: &Section, _place: &SortKey) -> StoreResult<()> {
        Ok(())
    }

    async fn catch_up(&self) -> StoreResult<()> {
        Ok(())
    }
}

impl Sections {
    pub(crate) fn enter(&mut self, entry: &CatalogueEntry, is_over: bool) {
        let sort_key = Arc::new(entry.sort_key.clone());
        for section in entry.sections(is_over) {
            self.sort_keys.entry(section).or_default().insert(Arc::clone(&sort_key));
        }
    }

    pub(crate) fn remove(&mut self, entry: &CatalogueEntry, is_over: bool) {
        for section in entry.sections(is_over) {
            let Some(sort_keys) = self.sort_keys.get_mut(&section) else { continue };
            sort_keys.remove(&entry.sort_key);
            if sort_keys.is_empty() {
                self.sort_keys.remove(&section);
            }
        }
    }
}
