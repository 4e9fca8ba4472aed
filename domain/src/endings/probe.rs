//! Looks a search's positions up in the tables, and fetches each table once that is likely to pay.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::men::Men;
use super::score::Score;
use super::{Distance, Ending, MOST_MEN, Table};
use crate::{Position, Role, Variant, attacks};

/// The most that a [`TableSource`] is to do for a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// Give it if it is in memory.
    Recall,
    /// Also read it, if it was stored.
    Load,
    /// Also build it.
    Build,
}

/// Keeps tables for any number of searches.
pub trait TableSource: Send + Sync {
    /// The table of `ending`, unless that takes more than `effort`, or it `should_stop` first.
    fn table(
        &self,
        ending: Ending,
        effort: Effort,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Option<Arc<Table>>;
}

/// A position that is searched in place of being looked up costs about a microsecond. These are
/// how many cost as much as loading a table, and as building one with no pawn, one pawn or two.
const MISSES_TO_LOAD: u32 = 5_000;
const MISSES_TO_BUILD: [u32; 3] = [200_000, 1_000_000, 3_000_000];

/// The most tables that one search holds, which is at most 100 MB.
const MOST_TABLES: usize = 16;

#[derive(Default)]
struct Slot {
    table: OnceLock<Arc<Table>>,
    misses: AtomicU32,
}

/// The tables of one search. A table is fetched when doing without it has cost as much as fetching
/// it will, so a search that hardly needs it is not slowed.
pub struct Probe {
    source: Arc<dyn TableSource>,
    is_eager: bool,
    /// Made when the first position has few enough men.
    slots: OnceLock<Box<[Slot]>>,
    wanted: Mutex<Vec<(Ending, Effort)>>,
    has_wants: AtomicBool,
}

impl Probe {
    /// One that `is_eager` wants each table at once, for a search that is hopeless without.
    pub fn new(source: Arc<dyn TableSource>, is_eager: bool) -> Self {
        let (slots, wanted, has_wants) = Default::default();
        Self { source, is_eager, slots, wanted, has_wants }
    }

    /// Whether it wants each table at once.
    pub fn is_eager(&self) -> bool {
        self.is_eager
    }

    /// That of `position`, if its table has been [fetched](Self::fetch). It never waits.
    #[inline]
    pub fn distance<V: Variant>(&self, position: &Position<V>) -> Option<Distance> {
        if position.placement().occupied().len() > MOST_MEN {
            return None;
        }
        let men = Men::of(position)?;
        let mut score = self.score(&men)?;
        if let Some(passed) = position.en_passant() {
            let pawns = position.placement().by_piece(Role::PAWN.of(position.turn()));
            let taker = (pawns & attacks::pawn(!position.turn(), passed)).first()?;
            let taken = position.play(position.find_move(taker, passed, None)?);
            score = score.max(self.score(&Men::of(&taken)?)?.before());
        }
        Some(score.distance())
    }

    fn score(&self, men: &Men) -> Option<Score> {
        let slots =
            self.slots.get_or_init(|| (0..Ending::COUNT).map(|_| Slot::default()).collect());
        let ending = men.ending();
        let slot = &slots[ending.number()];
        if let Some(table) = slot.table.get() {
            return Some(table.score(men));
        }
        let to_build =
            if men.len() < MOST_MEN { 2 * MISSES_TO_LOAD } else { MISSES_TO_BUILD[ending.pawns()] };
        let effort = match slot.misses.fetch_add(1, Relaxed) {
            0 if self.is_eager => Effort::Build,
            0 => Effort::Recall,
            MISSES_TO_LOAD => Effort::Load,
            misses if misses == to_build => Effort::Build,
            _ => return None,
        };
        self.wanted.lock().unwrap_or_else(PoisonError::into_inner).push((ending, effort));
        self.has_wants.store(true, Relaxed);
        None
    }

    /// Fetches the table that has been wanted longest, and says whether one was wanted. A search
    /// calls it now and then.
    pub fn fetch(&self, should_stop: &mut dyn FnMut() -> bool) -> bool {
        let Some(slots) = self.slots.get().filter(|_| self.has_wants.load(Relaxed)) else {
            return false;
        };
        let mut wanted = self.wanted.lock().unwrap_or_else(PoisonError::into_inner);
        let next = (!wanted.is_empty()).then(|| wanted.remove(0));
        self.has_wants.store(!wanted.is_empty(), Relaxed);
        drop(wanted);
        let has_room = || slots.iter().filter(|it| it.table.get().is_some()).count() < MOST_TABLES;
        if let Some((ending, effort)) = next.filter(|_| self.is_eager || has_room())
            && let Some(table) = self.source.table(ending, effort, should_stop)
        {
            _ = slots[ending.number()].table.set(table);
        }
        next.is_some()
    }
}
