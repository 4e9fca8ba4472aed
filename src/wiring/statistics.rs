//! The statistics.

use std::sync::Arc;

use checkmate_application::statistics::StatisticsService;
use checkmate_cli::output::Outcome;
use checkmate_cli::stats;
use checkmate_held_counts::HeldCountsFiles;
use checkmate_ports::outbound::Store;
use checkmate_store_kit::Access;

use super::block_on;
use super::store::{Chosen, using};
use super::system_time::SystemTime;

pub fn stats(args: &stats::Args) -> Outcome {
    block_on(async {
        let store = Chosen::of(&args.store)?.open(Access::Read).await?;
        using(store, async |store| stats::run(args, &service(store, None)).await).await
    })
}

pub fn service(store: Arc<dyn Store>, held: Option<Arc<HeldCountsFiles>>) -> StatisticsService {
    StatisticsService::new(store, Arc::new(SystemTime), held.map(|held| held as _))
}
