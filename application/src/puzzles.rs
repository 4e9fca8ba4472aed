//! Finds the puzzles in a collection of games, and lists each position once.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use checkmate_analysis::filter::Players;
use checkmate_domain::AnyGame;
use checkmate_domain::puzzles::{Finder, Puzzle, Repeats};
use checkmate_ports::inbound::puzzles::{PuzzleFinder, PuzzleSearch, PuzzleSummary};
use checkmate_ports::outbound::time::Stopwatch;

/// The puzzle finder.
pub struct PuzzleService {
    /// Times each search.
    pub stopwatch: Box<dyn Stopwatch>,
    /// How long the search of one collection may take, if there is a limit.
    pub time: Option<Duration>,
}

impl PuzzleFinder for PuzzleService {
    fn begin(&self, finder: Finder, only_missed: bool) -> Box<dyn PuzzleSearch + '_> {
        Box::new(Search {
            finder,
            only_missed,
            stopwatch: &*self.stopwatch,
            end: self.time.map(|time| self.stopwatch.elapsed().saturating_add(time)),
            progress: Mutex::new((finder.repeats(), PuzzleSummary::default())),
        })
    }
}

struct Search<'a> {
    finder: Finder,
    only_missed: bool,
    stopwatch: &'a dyn Stopwatch,
    end: Option<Duration>,
    progress: Mutex<(Repeats, PuzzleSummary)>,
}

impl Search<'_> {
    fn progress(&self) -> MutexGuard<'_, (Repeats, PuzzleSummary)> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PuzzleSearch for Search<'_> {
    fn find(
        &self,
        game: &dyn AnyGame,
        players: Players,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Vec<Puzzle> {
        if !self.finder.takes(game) {
            self.progress().1.passed_over += 1;
            return Vec::new();
        }
        let mut is_stopped = false;
        let finder = if self.only_missed {
            self.finder.missed_by(players.whose_misses())
        } else {
            self.finder
        };
        let puzzles = finder.puzzles(game, &mut || {
            is_stopped =
                self.end.is_some_and(|end| self.stopwatch.elapsed() >= end) || is_cancelled();
            is_stopped
        });
        if is_stopped {
            self.progress().1.is_cut_short = true;
        }
        puzzles
    }

    fn list(&self, puzzle: &Puzzle) -> bool {
        let (repeats, summary) = &mut *self.progress();
        let is_new = repeats.is_new(&puzzle.position);
        summary.listed += usize::from(is_new);
        summary.missed += usize::from(is_new && puzzle.is_missed());
        summary.repeats += usize::from(!is_new);
        is_new
    }

    fn summary(&self) -> PuzzleSummary {
        self.progress().1
    }
}
