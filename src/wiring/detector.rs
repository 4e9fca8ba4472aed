//! The checkmate detector.

use std::sync::Arc;

use checkmate_application::detector::DetectorService;
use checkmate_application::statistics::StatisticsService;
use checkmate_cli::detect;
use checkmate_cli::output::{Failure, Outcome};
use checkmate_rest::detector::DetectorApi;

use super::{Shared, block_on, open_store, statistics};
use crate::config::Config;

pub fn detect(args: &detect::Args) -> Outcome {
    let config = Config::load(&args.store)?;
    if config.store.is_none() {
        return detect::run(args, &DetectorService { statistics: None });
    }
    block_on(async {
        let statistics = Arc::new(statistics::service(open_store(&config).await?));
        let detector = DetectorService { statistics: Some(Arc::clone(&statistics)) };
        let outcome = tokio::task::block_in_place(|| detect::run(args, &detector));
        statistics.flush().await.map_err(Failure::error)?;
        outcome
    })
}

pub fn api(shared: &Shared, statistics: Arc<StatisticsService>) -> DetectorApi {
    let detector = Arc::new(DetectorService { statistics: Some(statistics) });
    DetectorApi { detector, queue: shared.context.queue.clone() }
}
