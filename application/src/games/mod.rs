//! Hosted games, on any store and any number of servers.
//!
//! The store's log is the only truth, and its conditional append the only lock between servers.
//! Each server caches the games that it serves, and believes its copy only once an append has
//! succeeded or it has just read the log's tail.
//!
//! | module | its job |
//! |---|---|
//! | `table` | one game while it is locked: refresh, settle, act |
//! | `creation`, `watching`, `engines` | the other use cases |
//! | `background` | alarms, the feed of other servers' changes, eviction and retention |
//! | `records` | events to the store's flat records, and back |

mod alarms;
mod background;
mod cache;
mod creation;
mod engines;
mod quota;
mod records;
mod secrets;
mod settings;
mod table;
mod watching;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use checkmate_domain::hosted::Action;
use checkmate_domain::variants::Variants;
use checkmate_domain::{AnyGame, Color};
use checkmate_ports::inbound::games::{
    CreatedGame, EngineOffer, GameActivity, GameError, GameView, Games, NewGame, Updates,
};
use checkmate_ports::outbound::game_log::GameLog;
use checkmate_ports::outbound::time::Time;
use tokio::task::JoinSet;

use self::alarms::Alarms;
use self::cache::Cache;
pub use self::engines::Engines;
use self::quota::Quota;
pub use self::settings::Settings;
use self::table::Condition;
use crate::analysis::MatingJudge;
use crate::pool::{Caller, Pool, PoolError, Priority};

/// What the service is built from.
#[non_exhaustive]
pub struct Parts {
    /// Where the games are kept.
    pub log: Arc<dyn GameLog>,
    /// The time of day.
    pub time: Arc<dyn Time>,
    /// The variants on offer.
    pub variants: Variants,
    /// The engines on offer.
    pub engines: Engines,
    /// Says whether a side can still mate.
    pub judge: MatingJudge,
    /// Where engines think and forfeits are ruled on.
    pub pool: Pool,
    /// The limits.
    pub settings: Settings,
}

impl Parts {
    /// With the built-in variants, no engine, and the default limits.
    pub fn new(log: Arc<dyn GameLog>, time: Arc<dyn Time>, judge: MatingJudge, pool: Pool) -> Self {
        let (variants, engines) = (Variants::built_in(), Engines::default());
        Self { log, time, variants, engines, judge, pool, settings: Settings::default() }
    }
}

/// The [`Games`] use cases.
pub struct GameService(Arc<Host>);

/// The service's background work, which ends when this is dropped.
pub struct Background {
    host: Arc<Host>,
    tasks: JoinSet<()>,
}

/// What the use cases and the background work share.
struct Host {
    parts: Parts,
    cache: Cache,
    alarms: Alarms,
    watchers: Quota,
    searches: Quota,
    /// The games that this server has created and not deleted.
    stored: Quota,
    /// Keeps background reads from crowding out the players' appends.
    background_reads: tokio::sync::Semaphore,
    stopping: AtomicBool,
}

impl GameService {
    /// Builds the service, and starts its background work on the current runtime.
    pub fn start(parts: Parts) -> (Self, Background) {
        let host = Arc::new(Host {
            parts,
            cache: Cache::default(),
            alarms: Alarms::default(),
            watchers: Quota::default(),
            searches: Quota::default(),
            stored: Quota::default(),
            background_reads: tokio::sync::Semaphore::new(16),
            stopping: AtomicBool::new(false),
        });
        let mut tasks = JoinSet::new();
        tasks.spawn(background::ring_alarms(Arc::clone(&host)));
        tasks.spawn(background::follow_feed(Arc::clone(&host)));
        tasks.spawn(background::tidy(Arc::clone(&host)));
        (Self(Arc::clone(&host)), Background { host, tasks })
    }
}

impl Background {
    /// Ends the background work, and gives the engines a moment to stop thinking.
    pub async fn stop(mut self) {
        self.host.stopping.store(true, Ordering::Relaxed);
        self.tasks.shutdown().await;
        for _ in 0..200 {
            if self.host.searches.taken() == 0 {
                break;
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }
}

impl Host {
    fn now_ms(&self) -> i64 {
        self.parts.time.now_ms()
    }

    fn is_stopping(&self) -> bool {
        self.stopping.load(Ordering::Relaxed)
    }

    async fn can_mate(&self, board: &dyn AnyGame, side: Color) -> Result<bool, GameError> {
        let (judge, copy) = (self.parts.judge.clone(), board.boxed_clone());
        let ruling = move |_: &Caller<'_>| judge.can_mate(&*copy, side);
        match self.parts.pool.run(Priority::Urgent, ruling).await {
            Ok(ruled) => ruled.map_err(|busy| GameError::AtCapacity(busy.to_string())),
            Err(PoolError::Panicked) => Ok(board.has_winning_material(side)),
            Err(busy) => Err(GameError::AtCapacity(busy.to_string())),
        }
    }
}

/// Runs `work` to its end even if the caller hangs up, so that what is stored is also announced.
async fn detached<T: Send + 'static>(
    work: impl Future<Output = Result<T, GameError>> + Send + 'static,
) -> Result<T, GameError> {
    let failed = |_| GameError::Internal("the server failed unexpectedly".into());
    tokio::spawn(work).await.map_err(failed)?
}

#[async_trait]
impl Games for GameService {
    async fn create(&self, request: NewGame) -> Result<CreatedGame, GameError> {
        detached(creation::create(Arc::clone(&self.0), request)).await
    }

    async fn game(&self, id: &str) -> Result<GameView, GameError> {
        let lease = self.0.lease(id.parse()?)?;
        detached(async move { Ok(lease.open_up_to_date().await?.view()) }).await
    }

    async fn seat(&self, id: &str, token: &str) -> Result<Color, GameError> {
        let lease = self.0.lease(id.parse()?)?;
        secrets::seat_of(lease.open().await?.game().terms(), &secrets::hash(token))
    }

    async fn act(
        &self,
        id: &str,
        token: &str,
        action: Action,
        version: Option<u32>,
    ) -> Result<GameView, GameError> {
        // Stamped on arrival: waiting for the game or the store is not the player's time.
        let (arrived_ms, token_hash) = (self.0.now_ms(), secrets::hash(token));
        let lease = self.0.lease(id.parse()?)?;
        detached(async move {
            let mut table = lease.open().await?;
            let side = secrets::seat_of(table.game().terms(), &token_hash)?;
            let condition = version.map_or(Condition::Any, Condition::Version);
            table.act(side, &action, condition, arrived_ms).await?;
            Ok(table.view())
        })
        .await
    }

    async fn watch(&self, id: &str, seen: Option<u32>) -> Result<Updates, GameError> {
        detached(watching::watch(self.0.lease(id.parse()?)?, seen)).await
    }

    fn engines(&self) -> Vec<EngineOffer> {
        self.0.parts.engines.offers(&self.0.parts.variants)
    }

    fn activity(&self) -> GameActivity {
        let mut activity = GameActivity::default();
        activity.games = self.0.cache.len();
        activity.watchers = self.0.watchers.taken();
        activity.searches = self.0.searches.taken();
        activity
    }
}
