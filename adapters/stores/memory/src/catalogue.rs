//! A sorted set of places for each section.

use std::collections::{BTreeSet, HashMap};
use std::ops::Bound::{Excluded, Unbounded};
use std::sync::Arc;

use checkmate_ports::outbound::catalogue::{Place, Section};
use checkmate_store_kit::catalogue::{Entry, section_name};

use crate::described::described;

described! {
    /// The catalogue.
    #[derive(Default)]
    pub(crate) struct Sections {
        /// The games of each section that has any, by a name such as `listed,over,player=ann`.
        places: HashMap<String, BTreeSet<Arc<Place>>>,
    }
}

impl Sections {
    pub(crate) fn find(
        &self,
        section: &Section,
        after: Option<&Place>,
        limit: usize,
    ) -> Vec<Place> {
        let Some(places) = self.places.get(&section_name(section)) else { return Vec::new() };
        let older = places.range::<Place, _>((Unbounded, after.map_or(Unbounded, Excluded)));
        older.rev().take(limit).map(|place| Place::clone(place)).collect()
    }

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
