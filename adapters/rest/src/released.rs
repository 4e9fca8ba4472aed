//! Earlier names, kept so that code written against them goes on compiling.
#![allow(deprecated)]

use std::sync::Arc;

use async_trait::async_trait;
use checkmate_domain::detector::Board;
use checkmate_domain::tally::Tally;
use checkmate_domain::{InvalidBoard, Setup};
use checkmate_ports::inbound::WorkError;
use checkmate_ports::inbound::detector::{Batch, CountingDetector, Detector};
use checkmate_ports::inbound::statistics::{Receipt, Statistics};
use checkmate_ports::inbound::workers::Workers;
use tokio::sync::oneshot;

use crate::detector::DetectorApi;

#[doc(hidden)]
impl DetectorApi {
    #[deprecated = "use `over`"]
    pub fn new(
        detector: Arc<dyn Detector>,
        statistics: Arc<dyn Statistics>,
        workers: Arc<dyn Workers>,
    ) -> Self {
        Self::over(Arc::new(Assembled { detector, statistics, workers }))
    }
}

struct Assembled {
    detector: Arc<dyn Detector>,
    statistics: Arc<dyn Statistics>,
    workers: Arc<dyn Workers>,
}

#[async_trait]
impl CountingDetector for Assembled {
    async fn judge(&self, setup: Setup) -> (Result<Board, InvalidBoard>, Receipt) {
        let mut tally = Tally::default();
        (self.detector.judge(setup, &mut tally), self.statistics.record(&tally).await)
    }

    async fn judge_batch(&self, batch: Batch) -> Result<Receipt, WorkError> {
        let (detector, (reply, counted)) = (Arc::clone(&self.detector), oneshot::channel());
        let job = move || {
            let mut tally = Tally::default();
            let counts = batch(&mut |setup| detector.judge(setup, &mut tally));
            let _ = reply.send(if counts { tally } else { Tally::default() });
        };
        self.workers.work(Box::new(job)).await?;
        Ok(self.statistics.record(&counted.await.map_err(|_| WorkError::Panicked)?).await)
    }
}
