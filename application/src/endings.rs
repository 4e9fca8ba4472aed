//! Gives searches the tables of endings: from memory, else from the cache, else by building them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread;
use std::time::Duration;

use checkmate_domain::endings::{Effort, Ending, Table, TableSource};
use checkmate_ports::outbound::table_cache::TableCache;

/// The most that is kept in memory beside a cache, for searches that may come.
const KEPT_BYTES: usize = 24 << 20;

/// The tables of one program.
pub struct EndingTables {
    cache: Option<Box<dyn TableCache>>,
    /// The last to be used comes last.
    kept: Mutex<Vec<Arc<Table>>>,
    /// One table is built at a time, which bounds the memory, and builds none twice.
    building: Mutex<()>,
    release_memory: fn(),
}

impl EndingTables {
    /// With no `cache`, every table that is built stays in memory.
    pub fn new(cache: Option<Box<dyn TableCache>>) -> Self {
        Self { cache, kept: Mutex::default(), building: Mutex::default(), release_memory: || () }
    }

    /// Calls `release_memory` after it forgets tables, for an allocator that would hold on to their room.
    pub fn releasing_with(self, release_memory: fn()) -> Self {
        Self { release_memory, ..self }
    }

    fn kept(&self) -> MutexGuard<'_, Vec<Arc<Table>>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn recall(&self, ending: Ending) -> Option<Arc<Table>> {
        let mut kept = self.kept();
        let at = kept.iter().position(|it| it.ending() == ending)?;
        kept[at..].rotate_left(1);
        kept.last().cloned()
    }

    fn recall_or_load(&self, ending: Ending) -> Option<Arc<Table>> {
        self.recall(ending).or_else(|| {
            let bytes = self.cache.as_ref()?.load(&name(ending), Table::size(ending))?;
            Some(self.keep(Table::from_bytes(ending, bytes)?))
        })
    }

    fn keep(&self, table: Table) -> Arc<Table> {
        let table = Arc::new(table);
        self.kept().push(table.clone());
        self.forget_beyond(KEPT_BYTES);
        table
    }

    /// Forgetting a table that a search holds would free nothing.
    fn forget_beyond(&self, most_bytes: usize) {
        let mut kept = self.kept();
        let mut bytes: usize = kept.iter().map(|it| it.bytes().len()).sum();
        let count = kept.len();
        kept.retain(|table| {
            let stays = bytes <= most_bytes || self.cache.is_none() || Arc::strong_count(table) > 1;
            bytes -= if stays { 0 } else { table.bytes().len() };
            stays
        });
        if kept.len() < count {
            (self.release_memory)();
        }
    }

    /// It must be the one thread that builds.
    fn build(&self, ending: Ending, should_stop: &mut dyn FnMut() -> bool) -> Option<Arc<Table>> {
        if let Some(table) = self.recall_or_load(ending) {
            return Some(table);
        }
        // All are built before any is held, since each of those builds needs room of its own.
        ending.smaller().into_iter().try_for_each(|it| self.build(it, should_stop).map(drop))?;
        let smaller = ending.smaller().into_iter().map(|it| self.build(it, should_stop));
        let smaller = smaller.collect::<Option<Vec<_>>>()?;
        self.forget_beyond(0);
        let both = Table::build(ending, &smaller, should_stop)?;
        drop(smaller);
        let both = both.map(|table| {
            self.cache.iter().for_each(|cache| cache.save(&name(table.ending()), table.bytes()));
            self.keep(table)
        });
        both.into_iter().find(|it| it.ending() == ending)
    }
}

impl TableSource for EndingTables {
    fn table(
        &self,
        ending: Ending,
        effort: Effort,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Option<Arc<Table>> {
        let known = if effort == Effort::Recall {
            self.recall(ending)
        } else {
            self.recall_or_load(ending)
        };
        if known.is_some() || effort < Effort::Build {
            return known;
        }
        let _turn = loop {
            match self.building.try_lock() {
                Ok(turn) => break turn,
                Err(TryLockError::Poisoned(turn)) => break turn.into_inner(),
                Err(TryLockError::WouldBlock) if should_stop() => return None,
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(2)),
            }
        };
        self.build(ending, should_stop)
    }
}

fn name(ending: Ending) -> String {
    format!("{ending}-{}", Table::FORMAT)
}
