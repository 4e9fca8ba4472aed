//! The checkmate detector.

use std::sync::Arc;

use checkmate_application::analysis::QueueLimits;
use checkmate_application::detector::{CountingDetectorService, DetectorService, judge_stream};
use checkmate_cli::detect;
use checkmate_cli::output::{Failure, Outcome};
use checkmate_ports::inbound::statistics::Statistics;
use checkmate_rest::detector::DetectorApi;

use super::Shared;
use crate::config::Config;

pub fn detect(args: detect::Args) -> Outcome {
    let config = Config::load(&args.store)?;
    if config.store.is_none() {
        return detect::run(&args, &DetectorService::default(), &mut |_| ());
    }
    super::block_on(async {
        let statistics = super::statistics::service(super::open_store(&config).await?);
        let judged =
            judge_stream(&statistics, |detector, count| detect::run(&args, detector, count));
        judged.await.map_err(Failure::error)?
    })
}

pub fn api(shared: &Shared, statistics: Arc<dyn Statistics>) -> DetectorApi {
    let given = shared.config.solver.queue_seconds;
    let longest_wait = given.map_or(QueueLimits::default().longest_wait, |seconds| seconds.0);
    let detector = CountingDetectorService::new(statistics, shared.pool.clone(), longest_wait);
    DetectorApi::over(Arc::new(detector))
}
