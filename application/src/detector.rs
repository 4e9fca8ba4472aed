//! The main use case: judge boards, and count them in the statistics.

#[cfg(feature = "statistics")]
use std::sync::Arc;

use async_trait::async_trait;
use checkmate_domain::detector::Board;
use checkmate_domain::tally::Tally;
use checkmate_domain::{InvalidBoard, Setup, batch};
use checkmate_ports::inbound::detector::{Counting, Detector, Receipt, Verdict};

#[cfg(feature = "statistics")]
use crate::statistics::StatisticsService;

/// The detector.
#[derive(Default)]
pub struct DetectorService {
    /// Where it counts. `checkmate detect` with no store has none, and nor have the bindings.
    #[cfg(feature = "statistics")]
    pub statistics: Option<Arc<StatisticsService>>,
}

#[async_trait]
impl Detector for DetectorService {
    async fn judge(&self, setup: Setup, counting: Counting) -> (Verdict, Receipt) {
        let verdict = Board::judge(setup);
        let receipt = self.count(&tally_of(&verdict), counting).await;
        (verdict, receipt)
    }

    fn judge_all(&self, setups: &[Setup]) -> (Vec<Verdict>, Tally) {
        let mut tally = Tally::default();
        let verdicts = batch::judge(setups).inspect(|verdict| tally += tally_of(verdict)).collect();
        (verdicts, tally)
    }

    #[cfg_attr(not(feature = "statistics"), allow(unused_variables))]
    async fn count(&self, tally: &Tally, counting: Counting) -> Receipt {
        #[cfg(feature = "statistics")]
        if let Some(statistics) = &self.statistics {
            return statistics.record(tally, counting).await;
        }
        Receipt::NotCounted
    }
}

fn tally_of(verdict: &Verdict) -> Tally {
    verdict.as_ref().map_or_else(InvalidBoard::tally, Board::tally)
}
