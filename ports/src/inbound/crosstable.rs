//! The crosstables of an archive's games.

use checkmate_analysis::crosstable::{Crosstable, GameReport, Grouping};
use checkmate_analysis::standings::Tiebreaks;
use checkmate_domain::pgn::Batch;

/// The most games that may be tabulated at once, since all their reports are in memory.
pub const MOST_GAMES: usize = 200_000;

/// Works out standings from the games' tags and results.
pub trait Tabulator: Send + Sync {
    /// What a table needs of each game of `batch`. Many threads may each read a batch at once.
    fn reports(&self, batch: &Batch) -> Vec<GameReport>;

    /// The tables of `reports`, which are in the order of the input.
    fn tables(
        &self,
        reports: Vec<GameReport>,
        grouping: Grouping,
        tiebreaks: &Tiebreaks,
    ) -> Vec<Crosstable>;
}
