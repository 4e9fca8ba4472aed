//! The statistics.

use checkmate_application::statistics::StatisticsService;
use checkmate_cli::output::{Failure, Outcome};
use checkmate_cli::stats;

use crate::config::Config;

pub fn stats(args: &stats::Args) -> Outcome {
    let config = Config::load(&args.store)?;
    if config.store.is_none() {
        return Err(Failure::usage(
            "name the store with --store URL or CHECKMATE_STORE; \
             a server that stores in memory shows its statistics at /checkmate/stats",
        ));
    }
    super::block_on(async { stats::run(args, &open(&config).await?).await })
}

/// The statistics in the configured store.
pub async fn open(config: &Config) -> Result<StatisticsService, Failure> {
    Ok(StatisticsService::new(super::open_store(config).await?))
}
