//! Games mended one at a time, each as the JSON that `POST /pgn?mend=true` has for it.

use checkmate_analysis::mending::Evidence;
use checkmate_documents::archive::GameEntry;
use checkmate_documents::position::final_position;
use checkmate_domain::pgn::{Batch, Reader};
use checkmate_domain::variants::Variants;
use checkmate_ports::inbound::mending::{MendOptions, Mender};
use checkmate_ports::inbound::referee::CheckedGame;

use crate::answers::json;

/// The mending of one collection.
pub struct Mending {
    mender: Box<dyn Mender>,
    variants: Variants,
    evidence: Evidence,
    games: usize,
}

impl Mending {
    /// For games that end in the position `ends_in`, if one is given.
    pub fn new(mender: Box<dyn Mender>, ends_in: Option<&str>) -> Result<Self, String> {
        let ends_in = ends_in.map(final_position).transpose()?;
        let evidence = Evidence { against: Vec::new(), ends_in };
        Ok(Self { mender, variants: Variants::built_in(), evidence, games: 0 })
    }

    /// Adds some of the opponents' scoresheets, unless they are too many.
    pub fn compare_with(&mut self, games: &Batch) -> Result<(), String> {
        self.mender.scoresheets(games).try_for_each(|sheet| self.evidence.compare_with(&sheet))
    }

    /// The next game, unless `text`, which holds one at most, has none.
    pub fn mend(&mut self, text: &Batch) -> Option<String> {
        let sheet = self.mender.scoresheets(text).next()?;
        let checked = Reader::of_batch(text, &self.variants).next()?.map(|record| {
            let status = record.game().status();
            CheckedGame::new(record, status)
        });
        let options =
            MendOptions { evidence: &self.evidence, searches: true, writes_repairs: true };
        let mended = Some(self.mender.mend(&sheet, checked.as_ref(), options));
        self.games += 1;
        Some(json(&GameEntry::new(self.games, text, checked.as_ref(), Some(&sheet), mended)))
    }
}
