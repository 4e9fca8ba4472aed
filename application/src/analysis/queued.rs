//! Analysis on the shared pool, away from the request threads.

use std::time::Duration;

use async_trait::async_trait;
use checkmate_domain::Warning;
use checkmate_domain::solver::Solution;
use checkmate_domain::variants::Variants;
use checkmate_ports::inbound::WorkError;
use checkmate_ports::inbound::analysis::{AnalysisError, Puzzle, SharedAnalyst, Winnability};
use checkmate_ports::inbound::referee::{RefereeError, Start};

use super::service::AnalysisService;
use crate::pool::{Caller, Pool, Work};

/// What one caller may ask of a shared server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QueueLimits {
    /// The longest search that a puzzle may ask for.
    pub longest_search: Duration,
    /// How long an analysis may wait for its turn before it is refused.
    pub longest_wait: Duration,
}

impl Default for QueueLimits {
    fn default() -> Self {
        Self { longest_search: Duration::from_secs(60), longest_wait: Duration::from_secs(30) }
    }
}

/// Runs an [`AnalysisService`] on the pool.
pub struct QueuedAnalysis {
    service: AnalysisService,
    variants: Variants,
    pool: Pool,
    limits: QueueLimits,
}

impl QueuedAnalysis {
    /// Runs `service` on `pool`, for positions of `variants`.
    pub fn new(
        service: AnalysisService,
        variants: Variants,
        pool: Pool,
        limits: QueueLimits,
    ) -> Self {
        Self { service, variants, pool, limits }
    }

    async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&AnalysisService, &Caller<'_>) -> T + Send + 'static,
    ) -> Result<T, AnalysisError> {
        let (service, wait) = (self.service.clone(), Some(self.limits.longest_wait));
        let result = self.pool.submit(Work::Analysis, wait, move |caller| job(&service, caller));
        result.await.map_err(|error| match error {
            WorkError::AtCapacity => AnalysisError::AtCapacity,
            WorkError::Panicked => AnalysisError::Failed,
        })
    }
}

#[async_trait]
impl SharedAnalyst for QueuedAnalysis {
    async fn solve(&self, puzzle: Puzzle) -> Result<Solution, AnalysisError> {
        let most = self.limits.longest_search;
        if puzzle.time.is_some_and(|time| time > most) {
            return Err(AnalysisError::TooLong { most });
        }
        self.run(move |service, caller| service.solve_unless(&puzzle, || caller.is_gone())).await
    }

    async fn winnability(
        &self,
        start: Start<'_>,
    ) -> Result<(Winnability, Vec<Warning>), AnalysisError> {
        let rules = start.variant.map(|name| self.variants.find(name)).transpose();
        let rules = rules.map_err(RefereeError::from)?.unwrap_or_else(|| self.variants.standard());
        let (game, warnings) = rules.start(start.fen).map_err(RefereeError::from)?;
        let chances = self
            .run(move |service, caller| service.winnability_unless(&*game, || caller.is_gone()));
        Ok((chances.await?.map_err(|_| AnalysisError::AtCapacity)?, warnings))
    }
}
