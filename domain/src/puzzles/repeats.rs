use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use crate::Position;

/// A puzzle is known as a repeat until at least this many others have been met since it last was.
pub const REMEMBERED_POSITIONS: usize = 400_000;

/// The puzzles that have been listed lately, in about 10 MB at most.
#[derive(Clone, Debug)]
pub struct Repeats {
    capacity: usize,
    hasher: RandomState,
    /// When this is full it becomes `older`, whose positions are forgotten.
    newer: HashSet<u64>,
    older: HashSet<u64>,
}

impl Repeats {
    pub(super) fn new(capacity: usize) -> Self {
        Self { capacity, hasher: RandomState::new(), newer: HashSet::new(), older: HashSet::new() }
    }

    /// Whether `position` has not been met before, whatever its move counters. From now on it has.
    pub fn is_new(&mut self, position: &Position) -> bool {
        if self.capacity == 0 {
            return true;
        }
        let hash = self.hasher.hash_one(position);
        let is_new = self.newer.insert(hash) && !self.older.contains(&hash);
        if self.newer.len() == self.capacity {
            std::mem::swap(&mut self.newer, &mut self.older);
            self.newer.clear();
        }
        is_new
    }
}

#[cfg(test)]
mod tests {
    use super::Repeats;
    use crate::Position;

    #[test]
    fn it_remembers_as_many_as_it_says_and_at_most_twice_that() {
        let start: Position = Position::default();
        let all: Vec<_> = start.legal_moves().into_iter().map(|m| start.play(m)).collect();
        let mut repeats = Repeats::new(4);
        for (index, position) in all.iter().enumerate() {
            assert!(repeats.is_new(position));
            for (earlier, position) in all[..=index].iter().enumerate() {
                let is_new = repeats.clone().is_new(position);
                assert!(if is_new { index - earlier >= 4 } else { index - earlier < 8 });
            }
        }
    }
}
