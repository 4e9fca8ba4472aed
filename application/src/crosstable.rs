//! Reads games as they were written down, and tabulates their results.

use checkmate_analysis::crosstable::{Crosstable, GameReport, Grouping, crosstables};
use checkmate_analysis::standings::Tiebreaks;
use checkmate_domain::pgn::{Batch, Reader};
use checkmate_domain::variants::Variants;
use checkmate_ports::inbound::crosstable::Tabulator;

/// The [`Tabulator`] use case, for games of these variants.
pub struct CrosstableService(pub Variants);

impl Tabulator for CrosstableService {
    fn reports(&self, batch: &Batch) -> Vec<GameReport> {
        let mut reader = Reader::of_batch(batch, &self.0);
        std::iter::from_fn(|| reader.next_scoresheet()).map(|it| GameReport::of(&it)).collect()
    }

    fn tables(
        &self,
        reports: Vec<GameReport>,
        grouping: Grouping,
        tiebreaks: &Tiebreaks,
    ) -> Vec<Crosstable> {
        crosstables(reports, grouping, tiebreaks)
    }
}
