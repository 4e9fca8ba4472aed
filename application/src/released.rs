//! Earlier names, kept so that code written against them goes on compiling.
#![allow(deprecated)]

use std::sync::Arc;

use async_trait::async_trait;
use checkmate_domain::variants::Variants;
use checkmate_domain::{AnyGame, Color};
use checkmate_ports::inbound::analysis::MatingChance;
use checkmate_ports::inbound::workers::Workers;
use checkmate_ports::outbound::game_log::GameLog;
use checkmate_ports::outbound::time::Time;

use self::pool::{PoolError, Priority};
use crate::analysis::{Busy, MatingJudge};
use crate::games::Parts;
use crate::pool::{Caller, Pool, Work};

pub(crate) mod pool {
    #[doc(hidden)]
    pub use checkmate_ports::inbound::WorkError as PoolError;

    #[doc(hidden)]
    #[deprecated = "each use case chooses its own threads"]
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Priority {
        Urgent,
        Interactive,
        Bulk,
    }
}

#[doc(hidden)]
impl Pool {
    #[deprecated = "each use case chooses its own threads"]
    pub fn run<T, F>(
        &self,
        priority: Priority,
        job: F,
    ) -> impl Future<Output = Result<T, PoolError>> + Send + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&Caller<'_>) -> T + Send + 'static,
    {
        let kind = match priority {
            Priority::Urgent => Work::QuickRuling,
            Priority::Interactive => Work::EngineMove,
            Priority::Bulk => Work::Analysis,
        };
        self.submit(kind, None, job)
    }
}

#[doc(hidden)]
#[async_trait]
impl Workers for Pool {
    async fn work(&self, job: Box<dyn FnOnce() + Send>) -> Result<(), PoolError> {
        self.submit(Work::Batch, None, |_| job()).await
    }
}

#[doc(hidden)]
impl Parts {
    #[deprecated = "use `for_variants`"]
    pub fn new(log: Arc<dyn GameLog>, time: Arc<dyn Time>, judge: MatingJudge, pool: Pool) -> Self {
        Self::for_variants(Variants::built_in(), log, time, judge, pool)
    }
}

#[doc(hidden)]
impl MatingJudge {
    #[deprecated = "use `ruling`, which no clock decides"]
    pub fn can_mate(&self, game: &dyn AnyGame, side: Color) -> Result<bool, Busy> {
        Ok(self.chance(game, side)? != MatingChance::Impossible)
    }
}
