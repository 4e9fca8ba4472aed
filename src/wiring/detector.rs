//! The checkmate detector.

use checkmate_application::detector::DetectorService;
use checkmate_cli::detect;
use checkmate_cli::output::{Failure, Outcome};
use checkmate_domain::tally::Tally;
use checkmate_ports::inbound::statistics::Statistics;
use tokio::runtime::Handle;

use crate::config::Config;

pub fn detect(args: detect::Args) -> Outcome {
    let (config, detector) = (Config::load(&args.store)?, DetectorService::default());
    if config.store.is_none() {
        return detect::run(&args, &detector, &mut |_| ());
    }
    super::block_on(async {
        let statistics = super::statistics::open(&config).await?;
        // A count that is only held is not lost: the flush below stores it, or says that it could not.
        let mut count = |tally: &Tally| _ = Handle::current().block_on(statistics.record(tally));
        let outcome = tokio::task::block_in_place(|| detect::run(&args, &detector, &mut count));
        statistics.flush().await.map_err(Failure::error)?;
        outcome
    })
}
