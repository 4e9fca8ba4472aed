//! Earlier names, kept so that code written against them goes on compiling.

use checkmate_domain::AnyGame;
use checkmate_domain::pgn::ScoreWarning;

use crate::inbound::games::EventReport;
use crate::inbound::referee::Perft;

pub(crate) mod games {
    #[doc(hidden)]
    pub use crate::inbound::games::{
        EventReport as Change, WatcherMessage as Update, WatcherMessages as Updates,
    };
}

pub(crate) mod referee {
    #[doc(hidden)]
    pub use crate::inbound::referee::PositionSummary as Standing;
}

#[doc(hidden)]
pub mod workers {
    use async_trait::async_trait;

    pub use crate::inbound::WorkError as PoolError;

    #[deprecated = "use `CountingDetector::judge_batch`"]
    #[async_trait]
    pub trait Workers: Send + Sync {
        async fn work(&self, job: Box<dyn FnOnce() + Send>) -> Result<(), PoolError>;
    }
}

/// Where `EventReport::encoded` keeps its text. Nothing else fills it.
pub(crate) type Encoded = std::sync::OnceLock<String>;

#[doc(hidden)]
impl EventReport {
    #[deprecated = "an adapter keeps its own encodings"]
    pub fn encoded(&self, encode: impl FnOnce(&Self) -> String) -> &str {
        self.released.get_or_init(|| encode(self))
    }
}

#[doc(hidden)]
impl Perft {
    #[deprecated = "use `Referee::perft`"]
    pub fn count(game: &dyn AnyGame, depth: u32, warnings: Vec<ScoreWarning>) -> Self {
        Self::new(depth, game.perft_by_first_move(depth), warnings)
    }
}
