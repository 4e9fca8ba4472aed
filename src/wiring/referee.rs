//! The referee: positions, claims and perft.

use std::sync::Arc;

use checkmate_application::claim::ClaimService;
use checkmate_application::referee::RefereeService;
use checkmate_domain::variants::Variants;
use checkmate_rest::positions::PositionsApi;

use super::{Shared, mating_judge};

pub fn service(variants: Variants) -> RefereeService {
    RefereeService::new(variants, mating_judge())
}

pub fn api(shared: &Shared) -> PositionsApi {
    PositionsApi {
        referee: Arc::new(service(shared.variants.clone())),
        claims: Arc::new(ClaimService(shared.variants.clone())),
        queue: shared.context.queue.clone(),
    }
}
