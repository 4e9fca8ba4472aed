//! Engines' turns: who takes one, for how long, and what a failure means.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use checkmate_domain::hosted::{Action, EngineChoice, HostedGame};
use checkmate_domain::variants::Variants;
use checkmate_ports::inbound::games::EngineOffer;
use checkmate_ports::outbound::engine::{Engine, EngineError};
use tokio::sync::oneshot;

use super::cache::{Entry, Lease};
use super::quota::Share;
use super::settings::millis;
use super::table::Condition;
use crate::pool::{Caller, PoolError, Priority};

/// How long after its thinking time another server's engine is given up for lost.
const TAKEOVER_MS: i64 = 2000;
/// How often an engine may fail at one move before it resigns.
const ATTEMPTS: usize = 2;
/// An engine spends at most this share of its clock on a move.
const MOVES_TO_PLAN_FOR: i64 = 30;
const POOL_PAUSE_MS: i64 = 250;

/// The engines that can take a seat.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Engines {
    /// The built-in engine at each level, from 1.
    pub levels: Vec<Arc<dyn Engine>>,
    /// The operator's engines, by name.
    pub named: BTreeMap<String, Arc<dyn Engine>>,
}

impl Engines {
    pub(super) fn find(&self, choice: &EngineChoice) -> Result<&Arc<dyn Engine>, EngineError> {
        match choice {
            EngineChoice::Level(level) => usize::from(*level)
                .checked_sub(1)
                .and_then(|index| self.levels.get(index))
                .ok_or_else(|| format!("An engine's level is 1 to {}.", self.levels.len())),
            EngineChoice::Named(name) => self.named.get(&**name).ok_or_else(|| {
                let known: Vec<&str> = self.named.keys().map(String::as_str).collect();
                let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
                let name = &name[..name.floor_char_boundary(40)];
                format!("There is no engine {name:?}. Besides the levels, this server has {known}.")
            }),
        }
        .map_err(EngineError)
    }

    pub(super) fn offers(&self, variants: &Variants) -> Vec<EngineOffer> {
        let levels = (1..=u8::MAX).map(EngineChoice::Level).zip(&self.levels);
        let named = self.named.iter();
        let named = named.map(|(name, engine)| (EngineChoice::Named(name.as_str().into()), engine));
        let offer = |(choice, engine): (EngineChoice, &Arc<dyn Engine>)| {
            let names = variants.iter().map(|rules| rules.name());
            EngineOffer { choice, variants: names.filter(|name| engine.plays(name)).collect() }
        };
        levels.chain(named).map(offer).collect()
    }
}

/// Starts the engine if it is to move, and stops a search that has lost its purpose.
///
/// The server that stored the last move searches at once. Any other returns when it will take over.
pub(super) fn take_turn(lease: &Lease, entry: &mut Entry) -> Option<i64> {
    let (host, running) = (&lease.host, entry.search.take());
    let settings = &host.parts.settings;
    let game = entry.game.as_ref().filter(|game| !game.status().is_over())?;
    let choice = game.terms().seat(game.board().turn()).engine()?;
    if host.is_stopping() || game.version() >= settings.max_changes {
        return None;
    }
    let board_version = game.board_version();
    entry.search = running.filter(|(searched, _)| *searched == board_version);
    if entry.search.is_some() {
        return None;
    }
    let takeover_ms = game.changed_at_ms() + millis(settings.think_time) + TAKEOVER_MS;
    if entry.authored != board_version && host.now_ms() < takeover_ms {
        return Some(takeover_ms);
    }
    // A game can be unlocked while the runtime is being torn down.
    let runtime = tokio::runtime::Handle::try_current().ok()?;
    let (keep_going, called_off) = oneshot::channel();
    let turn = Turn {
        lease: lease.clone(),
        game: Arc::new(game.clone()),
        choice: choice.clone(),
        share: Arc::new(host.searches.take()),
    };
    entry.search = Some((board_version, keep_going));
    runtime.spawn(turn.play(called_off));
    None
}

struct Turn {
    lease: Lease,
    game: Arc<HostedGame>,
    choice: EngineChoice,
    /// Shared with the job, which may outlive the turn.
    share: Arc<Share>,
}

impl Turn {
    async fn play(self, called_off: oneshot::Receiver<()>) {
        let action = tokio::select! {
            action = self.think() => action,
            _ = called_off => return,
        };
        let host = &self.lease.host;
        if host.is_stopping() {
            return;
        }
        let (now_ms, board_version) = (host.now_ms(), self.game.board_version());
        let mut table = self.lease.lock().await;
        if table.entry.search.take_if(|(searched, _)| *searched == board_version).is_none() {
            return;
        }
        table.entry.used_at_ms = now_ms;
        let (side, condition) = (self.game.board().turn(), Condition::BoardVersion(board_version));
        // If the store fails, the table's alarm takes the turn up again.
        if let Err(error) = table.act(side, &action, condition, now_ms).await {
            tracing::debug!(%error, "an engine's move was not played");
        }
    }

    /// The engine's move, or its resignation if it keeps failing: the game must not hang.
    async fn think(&self) -> Action {
        let host = &self.lease.host;
        let mut failures = 0;
        while failures < ATTEMPTS && !host.is_stopping() {
            let error = match self.search().await {
                Ok(Ok(uci)) => return Action::Move(uci),
                Ok(Err(error)) => error.to_string(),
                Err(PoolError::AtCapacity) => {
                    host.parts.time.sleep_until(host.now_ms() + POOL_PAUSE_MS).await;
                    continue;
                }
                Err(error) => error.to_string(),
            };
            failures += 1;
            let (game, engine) = (self.lease.id.as_str(), &self.choice);
            tracing::warn!(game, ?engine, failures, error, "an engine gave no move");
        }
        Action::Resign
    }

    async fn search(&self) -> Result<Result<String, EngineError>, PoolError> {
        let (host, game) = (Arc::clone(&self.lease.host), Arc::clone(&self.game));
        let (choice, share) = (self.choice.clone(), Arc::clone(&self.share));
        let job = move |caller: &Caller<'_>| {
            let _counted = share;
            // Worked out here, since the clock has run while the job waited for a thread.
            let time = think_time(&game, host.parts.settings.think_time, host.now_ms());
            let abandoned = || caller.is_gone() || host.is_stopping();
            let chosen =
                host.parts.engines.find(&choice)?.choose(game.board(), time, &abandoned)?;
            let uci = chosen.to_string();
            game.board().read_move(&uci).map_err(|illegal| EngineError(illegal.to_string()))?;
            Ok(uci)
        };
        self.lease.host.parts.pool.run(Priority::Interactive, job).await
    }
}

fn think_time(game: &HostedGame, longest: Duration, now_ms: i64) -> Duration {
    game.clock_at(now_ms).map_or(longest, |clock| {
        let own_ms = clock.remaining_ms[game.board().turn().index()];
        let share_ms = own_ms / MOVES_TO_PLAN_FOR + clock.delay_ms / 2;
        Duration::from_millis(share_ms.max(1).unsigned_abs()).min(longest)
    })
}
