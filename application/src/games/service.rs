//! The inbound port, and the life of the background work.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use checkmate_domain::Color;
use checkmate_domain::hosted::Action;
use checkmate_ports::inbound::games::{
    CreatedGame, EngineOffer, GameActivity, GameError, GameView, Games, NewGame, WatcherMessages,
};
use tokio::task::JoinSet;

use super::driver::Driver;
use super::host::{Dependencies, Host};
use super::intent::{Actor, Intent};
use super::{acting, background, creation, room, secrets, watching};

/// Whoever has seen a code and guesses the nonce has the guest's token.
const SHORTEST_NONCE: usize = 16;

/// The [`Games`] use cases, and the [`Arbiter`](checkmate_ports::inbound::arbiter::Arbiter)'s.
pub struct GameService(pub(super) Arc<Host>);

/// The service's background work, which ends when this is dropped.
pub struct Background {
    host: Arc<Host>,
    tasks: JoinSet<()>,
}

impl GameService {
    /// Builds the service, and starts its background work on the current runtime.
    pub fn start(dependencies: Dependencies) -> (Self, Background) {
        let host = Arc::new(Host::new(dependencies));
        let mut tasks = JoinSet::new();
        tasks.spawn(background::ring_alarms(Arc::clone(&host)));
        tasks.spawn(background::leave_signs_of_life(Arc::clone(&host)));
        tasks.spawn(background::follow_feed(Arc::clone(&host)));
        tasks.spawn(background::reread_quiet_games(Arc::clone(&host)));
        tasks.spawn(background::tidy(Arc::clone(&host)));
        (Self(Arc::clone(&host)), Background { host, tasks })
    }

    pub(super) fn driver(&self, id: &str) -> Result<Driver, GameError> {
        Ok(Driver { host: Arc::clone(&self.0), lease: self.0.lease(id)? })
    }

    pub(super) async fn carry_out(&self, id: &str, intent: Intent) -> Result<GameView, GameError> {
        let arrived_ms = self.0.now_ms();
        detached(acting::act(self.driver(id)?, intent, arrived_ms)).await
    }
}

impl Background {
    /// Ends the background work, and gives the engines a moment to stop thinking.
    pub async fn stop(mut self) {
        self.host.stop();
        self.tasks.shutdown().await;
        for _ in 0..200 {
            if self.host.searches.taken() == 0 {
                break;
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }
}

/// Runs `work` to its end even if the caller hangs up, so that what is stored is also announced.
pub(super) async fn detached<T: Send + 'static>(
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

    async fn room_in(&self) -> Option<Duration> {
        room::on_server(&self.0).await
    }

    async fn game(&self, id: &str) -> Result<GameView, GameError> {
        let driver = self.driver(id)?;
        detached(async move {
            let locked = driver.look().await?;
            driver.host.view(driver.lease.id, &locked.cached)
        })
        .await
    }

    async fn seat(&self, id: &str, token: &str) -> Result<Color, GameError> {
        let (driver, token_hash) = (self.driver(id)?, secrets::hash(token));
        detached(async move {
            let locked = driver.look().await?;
            let copy = locked.cached.copy().ok_or(GameError::NotFound)?;
            secrets::seat_of(&copy.replay.game, &token_hash)
        })
        .await
    }

    async fn act(
        &self,
        id: &str,
        token: &str,
        action: Action,
        version: Option<u32>,
    ) -> Result<GameView, GameError> {
        let actor = Actor::Person { token_hash: secrets::hash(token), action };
        self.carry_out(id, Intent::new(actor, version)).await
    }

    async fn invite(&self, id: &str, token: &str) -> Result<String, GameError> {
        let code = secrets::token();
        self.act(id, token, Action::Invite(secrets::hash(&code)), None).await.map(|_| code)
    }

    async fn join(
        &self,
        id: &str,
        code: &str,
        nonce: Option<&str>,
    ) -> Result<(Color, String), GameError> {
        if nonce.is_some_and(|nonce| nonce.len() < SHORTEST_NONCE) {
            let rule = format!("`nonce` is at least {SHORTEST_NONCE} random characters.");
            return Err(GameError::BadRequest(rule));
        }
        let token = secrets::guest_token(code, &nonce.map_or_else(secrets::token, Into::into));
        let token_hash = secrets::hash(&token);
        let guest = Actor::Guest { code_hash: secrets::hash(code), token_hash };
        let view = self.carry_out(id, Intent::new(guest, None)).await?;
        Ok((secrets::seat_of(&view.game, &token_hash)?, token))
    }

    async fn watch(&self, id: &str, seen: Option<u32>) -> Result<WatcherMessages, GameError> {
        detached(watching::watch(self.driver(id)?, seen)).await
    }

    fn engines(&self) -> Vec<EngineOffer> {
        self.0.engines.offers(&self.0.variants)
    }

    fn activity(&self) -> GameActivity {
        let Host { cache, watchers, searches, .. } = &*self.0;
        GameActivity { games: cache.len(), watchers: watchers.taken(), searches: searches.taken() }
    }
}
