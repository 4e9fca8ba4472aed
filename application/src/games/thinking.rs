//! An engine's turn: where it thinks, for how long, and what a failure means.

use std::sync::Arc;
use std::time::Duration;

use checkmate_domain::Color;
use checkmate_domain::hosted::{Action, EngineFault, HostedGame};
use checkmate_pool::{Work, WorkError};
use checkmate_ports::outbound::engine::EngineError;

use super::host::Host;
use super::secrets::GameId;
use crate::quota::Share;

/// How often an engine may fail at one move before it forfeits.
const ATTEMPTS: usize = 2;
/// An engine spends at most this share of its clock on a move, and waits for a thread as long.
const MOVES_TO_PLAN_FOR: i64 = 30;
/// While searches wait, each thinks so much less that the whole queue takes this share of a move's time.
const QUEUE_SHARE: f64 = 0.25;
const SHORTEST_THOUGHT: Duration = Duration::from_millis(1);
const POOL_PAUSE_MS: i64 = 250;

/// The turn of the side to move, which is an engine.
pub(super) struct Turn {
    host: Arc<Host>,
    game: HostedGame,
    /// Held until the last job ends, which may outlive the turn's task.
    _search: Share,
}

impl Turn {
    pub fn new(host: &Arc<Host>, game: &HostedGame) -> Arc<Self> {
        Arc::new(Self { host: Arc::clone(host), game: game.clone(), _search: host.searches.take() })
    }

    /// The engine's move, or its last fault if it keeps failing: the game must not hang.
    pub async fn think(self: Arc<Self>, id: GameId) -> Action {
        let (mut failures, mut fault) = (0, EngineFault::NoMove);
        while failures < ATTEMPTS && !self.host.is_stopping() {
            let error = match self.search().await {
                Ok(Ok(uci)) => return Action::Move(uci),
                Ok(Err(error)) => error,
                Err(WorkError::AtCapacity) => {
                    self.host.pause(POOL_PAUSE_MS).await;
                    continue;
                }
                Err(error) => EngineError::NoMove(error.to_string()),
            };
            fault = match error {
                EngineError::NoMove(_) => EngineFault::NoMove,
                EngineError::IllegalMove(_) => EngineFault::IllegalMove,
            };
            failures += 1;
            let engine = self.game.terms().seat(self.game.game().turn()).engine();
            // The id alone reads a game, so only a listed one is named.
            let game = self.game.terms().is_listed.then(|| id.as_str());
            tracing::warn!(game, ?engine, failures, %error, "an engine gave no move");
        }
        Action::Fail(fault)
    }

    async fn search(self: &Arc<Self>) -> Result<Result<String, EngineError>, WorkError> {
        let is_engine = |side| self.game.terms().seat(side).engine().is_some();
        let is_match = Color::ALL.into_iter().all(is_engine);
        let kind = if is_match { Work::MatchMove } else { Work::EngineMove };
        let clock = self.game.clock_at(self.host.now_ms());
        let longest_wait = clock.and_then(|clock| clock.running).map(|_| self.think_time());

        let (pool, turn) = (&self.host.pool, Arc::clone(self));
        let thought = pool.submit(kind, longest_wait, move |is_cancelled| {
            // Worked out here, since the clock has run while the job waited for a thread.
            let crowding = turn.host.pool.crowding(kind);
            turn.choose(turn.think_time().div_f64(1.0 + crowding / QUEUE_SHARE), is_cancelled)
        });
        match thought.await {
            Err(WorkError::AtCapacity) if longest_wait.is_some() => {
                let turn = Arc::clone(self);
                let hurried = move |is_cancelled: &dyn Fn() -> bool| {
                    turn.choose(Duration::ZERO, is_cancelled)
                };
                pool.submit(Work::HurriedMove, None, hurried).await
            }
            thought => thought,
        }
    }

    fn choose(
        &self,
        time: Duration,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<String, EngineError> {
        let game = self.game.game();
        let choice = self.game.terms().seat(game.turn()).engine();
        let choice = choice.ok_or_else(|| EngineError::NoMove("a person is to move".into()))?;
        let abandoned = || is_cancelled() || self.host.is_stopping();
        let engine = self.host.engines.find(choice)?;
        let uci = engine.choose(game, time.max(SHORTEST_THOUGHT), &abandoned)?.to_string();
        game.read_move(&uci).map_err(|illegal| EngineError::IllegalMove(illegal.to_string()))?;
        Ok(uci)
    }

    fn think_time(&self) -> Duration {
        let longest = self.host.settings.think_time;
        self.game.clock_at(self.host.now_ms()).map_or(longest, |clock| {
            let own_ms = clock.remaining_ms[self.game.game().turn().index()];
            let share_ms = own_ms / MOVES_TO_PLAN_FOR + clock.delay_ms / 2;
            Duration::from_millis(share_ms.max(1).unsigned_abs()).min(longest)
        })
    }
}
