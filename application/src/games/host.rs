//! What the use cases and the background work share.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use checkmate_domain::hosted::HostedGame;
use checkmate_domain::variants::Variants;
use checkmate_pool::Pool;
use checkmate_ports::inbound::games::{GameError, GameView};
use checkmate_ports::outbound::game_log::GameLog;
use checkmate_ports::outbound::marks::MarkStore;
use checkmate_ports::outbound::openings::OpeningNames;
use checkmate_ports::outbound::time::Time;
use tokio::sync::{Mutex, Semaphore};

use super::alarms::Alarms;
use super::cache::{Cache, Lease};
use super::creators::Creators;
use super::engines::Engines;
use super::rulings::Rulings;
use super::secrets::GameId;
use super::settings::{Settings, millis};
use super::state::{CachedGame, Ruling};
use super::uptime::Uptime;
use crate::mating::MatingJudge;
use crate::quota::Quota;

/// What the service is built from.
pub struct Dependencies {
    /// Where the games are kept.
    pub log: Arc<dyn GameLog>,
    /// Where deletions and outages are remembered.
    pub marks: Arc<dyn MarkStore>,
    /// The time of day.
    pub time: Arc<dyn Time>,
    /// The variants on offer.
    pub variants: Variants,
    /// The engines on offer.
    pub engines: Engines,
    /// Says whether a side can still mate.
    pub judge: MatingJudge,
    /// Names the openings.
    pub openings: Arc<dyn OpeningNames>,
    /// Where engines think and forfeits are ruled on.
    pub pool: Pool,
    /// The limits.
    pub settings: Settings,
}

pub(super) struct Host {
    pub log: Arc<dyn GameLog>,
    pub marks: Arc<dyn MarkStore>,
    pub uptime: Uptime,
    pub time: Arc<dyn Time>,
    pub variants: Variants,
    pub engines: Engines,
    pub judge: MatingJudge,
    pub openings: Arc<dyn OpeningNames>,
    pub pool: Pool,
    pub settings: Settings,
    pub cache: Cache,
    pub alarms: Alarms,
    pub rulings: Rulings,
    pub watchers: Quota,
    pub searches: Quota,
    /// The games that this server has created and not deleted.
    pub stored: Quota,
    pub creators: Creators,
    /// When it was last worked out when a full server has room, and what came of that.
    pub room_forecast: Mutex<(i64, Option<i64>)>,
    /// Keeps background reads from crowding out the players' appends.
    pub background_reads: Semaphore,
    stopping: AtomicBool,
}

impl Host {
    pub fn new(dependencies: Dependencies) -> Self {
        let Dependencies { log, marks, time, variants, engines, judge, openings, pool, settings } =
            dependencies;
        Self {
            rulings: Rulings::new(judge.clone(), pool.clone()),
            uptime: Uptime::new(
                Arc::clone(&marks),
                Arc::clone(&log),
                Arc::clone(&time),
                millis(settings.leeway),
            ),
            log,
            marks,
            time,
            variants,
            engines,
            judge,
            openings,
            pool,
            settings,
            cache: Cache::default(),
            alarms: Alarms::default(),
            watchers: Quota::default(),
            searches: Quota::default(),
            stored: Quota::default(),
            creators: Creators::default(),
            room_forecast: Mutex::default(),
            background_reads: Semaphore::new(16),
            stopping: AtomicBool::new(false),
        }
    }

    pub fn now_ms(&self) -> i64 {
        self.time.now_ms()
    }

    pub async fn pause(&self, ms: i64) {
        self.time.sleep_until(self.now_ms() + ms).await;
    }

    pub fn stop(&self) {
        self.stopping.store(true, Relaxed);
    }

    pub fn is_stopping(&self) -> bool {
        self.stopping.load(Relaxed)
    }

    /// A place for a game that may exist.
    pub fn lease(&self, id: &str) -> Result<Lease, GameError> {
        self.lease_within(id.parse()?, self.settings.max_games.saturating_mul(2))
    }

    pub fn lease_within(&self, id: GameId, limit: usize) -> Result<Lease, GameError> {
        let lease = self.cache.lease(id, limit).ok_or_else(|| full(limit, "games in progress"))?;
        let now_ms = self.now_ms();
        lease.update_metadata(|metadata| metadata.used_at_ms = now_ms);
        Ok(lease)
    }

    pub fn view(&self, id: GameId, cached: &CachedGame) -> Result<GameView, GameError> {
        let copy = cached.copy().ok_or(GameError::NotFound)?;
        Ok(self.view_of(id, &copy.replay.game, copy.ruling != Ruling::NotNeeded))
    }

    pub fn view_of(&self, id: GameId, game: &HostedGame, is_result_pending: bool) -> GameView {
        let (id, game) = (id.as_str().into(), game.clone());
        let opening = self.openings.of(game.game());
        GameView { id, game, now_ms: self.now_ms(), is_result_pending, opening }
    }
}

pub(super) fn full(limit: usize, what: &str) -> GameError {
    GameError::AtCapacity(format!("The server is at its limit of {limit} {what}."))
}
