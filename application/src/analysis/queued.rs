//! Analysis on the shared pool, away from the request threads.

use std::time::Duration;

use async_trait::async_trait;
use checkmate_domain::Warning;
use checkmate_domain::solver::Solution;
use checkmate_domain::variants::Variants;
use checkmate_ports::inbound::WorkError;
use checkmate_ports::inbound::analysis::{
    AnalysisError, ChessProblem, Puzzle, SharedAnalyst, Study, Winnability,
};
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
        Self { service: service.with_variants(variants.clone()), variants, pool, limits }
    }

    fn allow(&self, time: Option<Duration>) -> Result<(), AnalysisError> {
        let most = self.limits.longest_search;
        if time.is_some_and(|time| time > most) {
            Err(AnalysisError::TooLong { most })
        } else {
            Ok(())
        }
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
        self.allow(puzzle.time)?;
        self.run(move |service, caller| service.solve_unless(&puzzle, || caller.is_gone())).await
    }

    async fn study(&self, problem: ChessProblem) -> Result<Study, AnalysisError> {
        self.allow(problem.time)?;
        self.run(move |service, caller| {
            service.study_unless(&problem, || caller.is_gone(), &|_| ())
        })
        .await?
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
