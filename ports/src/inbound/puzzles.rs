//! Finding the puzzles in played games.

use checkmate_analysis::filter::Players;
use checkmate_domain::AnyGame;
use checkmate_domain::puzzles::{Finder, Puzzle};

/// Finds the forced mates that have exactly one key, or those that were missed.
pub trait PuzzleFinder: Send + Sync {
    /// Begins to search one collection of games for the mates that `finder` looks for, or for
    /// those of the same length that the player missed.
    fn begin(&self, finder: Finder, only_missed: bool) -> Box<dyn PuzzleSearch + '_>;
}

/// The search of one collection, in which each position is listed once.
pub trait PuzzleSearch: Sync {
    /// The puzzles of one game, of which a filter may have chosen `players`. Many threads may each
    /// search a game at once.
    fn find(
        &self,
        game: &dyn AnyGame,
        players: Players,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Vec<Puzzle>;

    /// Lists a puzzle that was found, and says false if it repeats an earlier one. Call it in the
    /// order of the games, so that the list does not depend on which thread was quicker.
    fn list(&self, puzzle: &Puzzle) -> bool;

    /// How the search has gone so far.
    fn summary(&self) -> PuzzleSummary;
}

/// How the search of a collection went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PuzzleSummary {
    /// How many puzzles were listed.
    pub listed: usize,
    /// How many of those the player missed.
    pub missed: usize,
    /// How many more were dropped as repeats.
    pub repeats: usize,
    /// How many games were of a variant that has no puzzles.
    pub passed_over: usize,
    /// Whether time ran out, or the search was cancelled, before every position was searched.
    pub is_cut_short: bool,
}
