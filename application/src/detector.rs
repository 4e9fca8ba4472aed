//! The main use case: judge boards, and count them.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use checkmate_domain::detector::Board;
use checkmate_domain::tally::Tally;
use checkmate_domain::{InvalidBoard, Setup, batch};
use checkmate_ports::inbound::WorkError;
use checkmate_ports::inbound::detector::{
    Batch, Bulk, BulkJudge, CountingDetector, Detector, Verdicts,
};
use checkmate_ports::inbound::statistics::{Receipt, Statistics, Unstored};
use tokio::runtime::Handle;

use crate::pool::{Caller, Pool, Work};

/// The detector. It needs nothing from the world.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct DetectorService;

impl Detector for DetectorService {
    fn judge(&self, setup: Setup, tally: &mut Tally) -> Result<Board, InvalidBoard> {
        counted(Board::judge(setup), tally)
    }

    fn judge_all(&self, setups: &[Setup], tally: &mut Tally) -> Verdicts {
        batch::judge(setups).map(|judged| counted(judged, tally)).collect()
    }
}

fn counted(judged: Result<Board, InvalidBoard>, tally: &mut Tally) -> Result<Board, InvalidBoard> {
    *tally += judged.as_ref().map_or_else(InvalidBoard::tally, Board::tally);
    judged
}

/// The detector of a server, which counts each board in the statistics.
pub struct CountingDetectorService {
    statistics: Arc<dyn Statistics>,
    pool: Pool,
    longest_wait: Duration,
}

impl CountingDetectorService {
    /// Batches run on `pool`. One is refused if its turn has not come within `longest_wait`.
    pub fn new(statistics: Arc<dyn Statistics>, pool: Pool, longest_wait: Duration) -> Self {
        Self { statistics, pool, longest_wait }
    }
}

#[async_trait]
impl CountingDetector for CountingDetectorService {
    async fn judge(&self, setup: Setup) -> (Result<Board, InvalidBoard>, Receipt) {
        let mut tally = Tally::default();
        let judged = DetectorService.judge(setup, &mut tally);
        (judged, self.statistics.record(&tally).await)
    }

    async fn judge_batch(&self, batch: Batch) -> Result<Receipt, WorkError> {
        let one_by_one = |judge: &mut BulkJudge<'_>| batch(&mut |setup| judge(&[setup]).remove(0));
        self.judge_bulk(Box::new(one_by_one)).await
    }

    async fn judge_bulk(&self, bulk: Bulk) -> Result<Receipt, WorkError> {
        let job = |_: &Caller<'_>| {
            let mut tally = Tally::default();
            let counts = bulk(&mut |setups| DetectorService.judge_all(setups, &mut tally));
            if counts { tally } else { Tally::default() }
        };
        let tally = self.pool.submit(Work::Batch, Some(self.longest_wait), job).await?;
        Ok(self.statistics.record(&tally).await)
    }
}

/// Judges and counts a stream of any length, for a caller that has the machine to itself.
///
/// `read` may block. It gets the detector, and hands over the tally of each part as it goes. Every
/// count has been stored when this returns.
pub async fn judge_stream<T>(
    statistics: &dyn Statistics,
    read: impl FnOnce(&DetectorService, &mut dyn FnMut(&Tally)) -> T,
) -> Result<T, Unstored> {
    // A count that is only held is not lost: the flush stores it, or says that it could not.
    let mut count = |tally: &Tally| _ = Handle::current().block_on(statistics.record(tally));
    let outcome = tokio::task::block_in_place(|| read(&DetectorService, &mut count));
    statistics.flush().await.map(|()| outcome)
}
