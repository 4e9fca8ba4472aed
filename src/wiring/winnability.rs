//! Whether each side can still mate.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use checkmate_application::winnability::WinnabilityService;
use checkmate_cli::output::Outcome;
use checkmate_cli::winnability;
use checkmate_domain::variants::Variants;
use checkmate_rest::winnability::WinnabilityApi;

use super::{Shared, cores, mating_judge, referee};

const TIME: Duration = Duration::from_secs(5);
const SEARCHES: NonZeroUsize = NonZeroUsize::new(2).unwrap();

pub fn winnability(args: &winnability::Args, variants: Variants) -> Outcome {
    // Twice the workers, so that a search that was left at its deadline holds up no other.
    let searches = cores().saturating_add(cores().get());
    let judge = WinnabilityService::new(mating_judge(), args.seconds, searches);
    winnability::run(args, &referee::service(variants), &judge)
}

pub fn api(shared: &Shared) -> WinnabilityApi {
    let config = &shared.config.solver;
    let time = config.winnability_seconds.map_or(TIME, |seconds| seconds.0);
    let searches = config.winnability_searches.unwrap_or(SEARCHES);
    WinnabilityApi {
        judge: Arc::new(WinnabilityService::new(mating_judge(), time, searches)),
        referee: Arc::new(referee::service(shared.variants.clone())),
        queue: shared.context.queue.clone(),
    }
}
