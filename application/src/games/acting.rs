//! A player's action, or the arbiter's.

use std::time::Duration;

use checkmate_ports::inbound::games::{GameError, GameView};
use tokio::time::Instant;

use super::driver::Driver;
use super::history;
use super::intent::Intent;
use super::next::{Goal, Outcome};

/// How long a player waits for a ruling. The search goes on after that, and its result is stored.
const PATIENCE: Duration = Duration::from_secs(60);

/// Takes the action as of `arrived_ms`: waiting for the game or the store is not the player's time.
pub(super) async fn act(
    driver: Driver,
    mut intent: Intent,
    arrived_ms: i64,
) -> Result<GameView, GameError> {
    let (host, id, deadline) = (&driver.host, driver.lease.id, Instant::now() + PATIENCE);
    loop {
        let mut locked = driver.lock_in_time().await?;
        match driver.pursue(&mut locked, Goal::Act(&intent), arrived_ms).await {
            Ok(Outcome::Done) => return host.view(id, &locked.cached),
            Ok(Outcome::AwaitsRuling) if Instant::now() < deadline => {
                driver.await_ruling(locked, deadline).await;
                intent.has_waited = true;
            }
            Ok(Outcome::AwaitsRuling) => {
                let pending = "Play has ended, and the result is still being worked out.";
                return Err(GameError::AtCapacity(pending.into()));
            }
            Err(stale @ GameError::StaleVersion { sent, current })
                if (1..current).contains(&sent) =>
            {
                let view = host.view(id, &locked.cached)?;
                drop(locked);
                // One replay of a game at a time, whoever asks for it.
                let history = driver.lease.slot.history.share();
                let _turn = history.lock().await;
                let log = host.log.read(id.as_str(), 0).await?;
                let is_repeat = history::event_after(&log, sent, &host.variants)?
                    .is_some_and(|(then, what)| intent.led_to(what, &then, &view.game));
                return if is_repeat { Ok(view) } else { Err(stale) };
            }
            Err(refusal) => return Err(refusal),
        }
    }
}
