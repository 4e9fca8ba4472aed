//! A sorted set of places for each section.

use std::collections::{BTreeSet, HashMap};
use std::ops::Bound::{Excluded, Unbounded};
use std::sync::Arc;

use async_trait::async_trait;
use checkmate_ports::outbound::StoreError;
use checkmate_ports::outbound::catalogue::{Catalogue, Place, Section};
use checkmate_store_kit::catalogue::{Entry, section_name};

use crate::described::described;
use crate::{MemoryStore, lock};

described! {
    /// The catalogue.
    #[derive(Default)]
    pub(crate) struct Sections {
        /// The games of each section that has any, by a name such as `listed,over,player=ann`.
        places: HashMap<String, BTreeSet<Arc<Place>>>,
    }
}

#[async_trait]
impl Catalogue for MemoryStore {
    async fn find(
        &self,
        section: &Section,
        after: Option<&Place>,
        limit: usize,
    ) -> Result<Vec<Place>, StoreError> {
        let sections = &lock(&self.games).sections;
        let Some(places) = sections.places.get(&section_name(section)) else {
            return Ok(Vec::new());
        };
        let older = places.range::<Place, _>((Unbounded, after.map_or(Unbounded, Excluded)));
        Ok(older.rev().take(limit).map(|place| Place::clone(place)).collect())
    }

    /// The sections change under the same lock as the logs, and so are never wrong.
    async fn correct(&self, _section: &Section, _place: &Place) -> Result<(), StoreError> {
        Ok(())
    }

    async fn catch_up(&self) -> Result<(), StoreError> {
        Ok(())
    }
}

impl Sections {
    pub(crate) fn enter(&mut self, entry: &Entry, is_over: bool) {
        let place = Arc::new(entry.place.clone());
        for section in entry.sections(is_over) {
            self.places.entry(section).or_default().insert(Arc::clone(&place));
        }
    }

    pub(crate) fn remove(&mut self, entry: &Entry, is_over: bool) {
        for section in entry.sections(is_over) {
            let Some(places) = self.places.get_mut(&section) else { continue };
            places.remove(&entry.place);
            if places.is_empty() {
                self.places.remove(&section);
            }
        }
    }
}
