//! Judging boards.

use async_trait::async_trait;
use checkmate_domain::detector::Board;
use checkmate_domain::tally::Tally;
use checkmate_domain::{InvalidBoard, Setup};

use super::WorkError;
use super::statistics::Receipt;

/// Says whether a board is checkmate. Judging is synchronous, and takes well under a microsecond.
pub trait Detector: Send + Sync {
    /// Validates and judges `setup`, and counts it in `tally`, valid or not.
    fn judge(&self, setup: Setup, tally: &mut Tally) -> Result<Board, InvalidBoard>;

    /// The same for many setups, which is quicker than one at a time.
    fn judge_all(&self, setups: &[Setup], tally: &mut Tally) -> Verdicts {
        setups.iter().map(|setup| self.judge(setup.clone(), tally)).collect()
    }
}

/// One for each setup, in order.
pub type Verdicts = Vec<Result<Board, InvalidBoard>>;

/// The main use case: judge boards, and count them in the statistics.
#[async_trait]
pub trait CountingDetector: Send + Sync {
    /// Judges one board and counts it, valid or not.
    async fn judge(&self, setup: Setup) -> (Result<Board, InvalidBoard>, Receipt);

    /// Runs `batch` away from the request threads, and counts its boards together. If the call is
    /// dropped before the batch's turn, nothing is judged.
    async fn judge_batch(&self, batch: Batch) -> Result<Receipt, WorkError>;

    /// The same for a batch that hands over many boards at once.
    async fn judge_bulk(&self, bulk: Bulk) -> Result<Receipt, WorkError> {
        let batch = |judge: &mut Judge<'_>| {
            bulk(&mut |setups| setups.iter().cloned().map(&mut *judge).collect())
        };
        self.judge_batch(Box::new(batch)).await
    }
}

/// Reads many boards, gives each to the judge, and says whether they are to be counted. A batch
/// that is refused as a whole is not, since its sender will send it again.
pub type Batch = Box<dyn FnOnce(&mut Judge<'_>) -> bool + Send>;

/// Judges one board of a [`Batch`].
pub type Judge<'a> = dyn FnMut(Setup) -> Result<Board, InvalidBoard> + 'a;

/// As a [`Batch`], for a judge of many boards.
pub type Bulk = Box<dyn FnOnce(&mut BulkJudge<'_>) -> bool + Send>;

/// Judges the boards of a [`Bulk`].
pub type BulkJudge<'a> = dyn FnMut(&[Setup]) -> Verdicts + 'a;
