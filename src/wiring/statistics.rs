//! The statistics.

use std::sync::Arc;

use checkmate_application::statistics::StatisticsService;
use checkmate_cli::output::Outcome;
use checkmate_cli::stats;
use checkmate_ports::outbound::Store;

use super::system_time::SystemTime;
use super::{IfMissing, block_on, open_named_store};

pub fn stats(args: &stats::Args) -> Outcome {
    block_on(async {
        stats::run(args, &service(open_named_store(&args.store, IfMissing::Refuse).await?)).await
    })
}

pub fn service(store: Arc<dyn Store>) -> StatisticsService {
    StatisticsService::new(store, Arc::new(SystemTime))
}
