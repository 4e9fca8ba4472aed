//! The checkmate detector.

use std::sync::Arc;

use checkmate_application::detector::DetectorService;
use checkmate_application::statistics::StatisticsService;
use checkmate_cli::detect;
use checkmate_cli::output::{Failure, Outcome};
use checkmate_rest::detector::DetectorApi;
use checkmate_store_kit::Access;

use super::store::{Chosen, close, finishing};
use super::{Shared, block_on, statistics};
use crate::config::Config;

pub fn detect(args: &detect::Args) -> Outcome {
    let config = Config::load(&args.store)?;
    if config.store.is_none() {
        return detect::run(args, &DetectorService { statistics: None });
    }
    block_on(async {
        let chosen = Chosen::by(&config)?;
        let store = chosen.open(Access::Write).await?;
        // With nowhere to keep them, a failure to store the counts is still reported.
        let held = chosen.held_counts().ok().flatten();
        let statistics = Arc::new(statistics::service(store.clone(), held.clone()));
        let detector = DetectorService { statistics: Some(Arc::clone(&statistics)) };
        let finish = move || {
            let (statistics, store) = (statistics.clone(), store.clone());
            async move { statistics.flush().await.map_err(Failure::error).and(close(store).await) }
        };
        let run = async { tokio::task::block_in_place(|| detect::run(args, &detector)) };
        let outcome = finishing(finish, run).await;
        // Not on a signal: boards are still answered then, while the store closes.
        held.inspect(|held| held.close());
        outcome
    })
}

pub fn api(shared: &Shared, statistics: Arc<StatisticsService>) -> DetectorApi {
    let detector = Arc::new(DetectorService { statistics: Some(statistics) });
    DetectorApi { detector, queue: shared.context.queue.clone() }
}
