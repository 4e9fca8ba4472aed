//! The statistics.

use checkmate_application::statistics::StatisticsService;
use checkmate_cli::output::{Failure, Outcome};
use checkmate_cli::stats;

use crate::config::Config;

pub fn stats(args: &stats::Args) -> Outcome {
    let mut config = Config::load(&args.store)?;
    let Some(url) = &mut config.store else {
        return Err(Failure::usage(
            "name the store with --store URL or CHECKMATE_STORE; \
             a server that stores in memory shows its statistics at /checkmate/stats",
        ));
    };
    // A mistyped path must not become a new file that reports zeros.
    if url.starts_with("sqlite:") && !url.contains('?') {
        url.push_str("?mode=rw");
    }
    super::block_on(async { stats::run(args, &open(&config).await?).await })
}

/// The statistics in the configured store.
pub async fn open(config: &Config) -> Result<StatisticsService, Failure> {
    Ok(StatisticsService::new(super::open_store(config).await?))
}
