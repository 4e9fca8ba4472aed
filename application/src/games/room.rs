//! Whether there is room for another game, and if not, when there will be.

use std::sync::Arc;
use std::time::Duration;

use checkmate_ports::inbound::games::{Creator, GameError};
use futures_util::{StreamExt, stream};

use super::creators::Unfinished;
use super::driver::Driver;
use super::host::Host;
use super::secrets::GameId;
use super::settings::millis;

/// A client that keeps asking has the store searched only this often.
const SEARCH_EVERY_MS: i64 = 1000;
const GAMES_A_SEARCH: usize = 256;
const READS_AT_ONCE: usize = 4;
/// A game with no clock stops counting after this long without a change, or a club's abandoned
/// games would in time leave it no room.
const ABANDONED_MS: i64 = 24 * 60 * 60 * 1000;

/// Counts the game `id` as one of `creator`'s.
pub(super) async fn admit(
    host: &Arc<Host>,
    creator: &Creator,
    id: GameId,
) -> Result<(), GameError> {
    let (creators, now_ms) = (&host.creators, host.now_ms());
    if creators.admit(creator, id, now_ms) {
        return Ok(());
    }
    // Some may have ended on another server, or while they were out of the cache.
    let period = (now_ms - SEARCH_EVERY_MS, now_ms);
    let games = stream::iter(creators.due_for_check(&creator.name, GAMES_A_SEARCH, period));
    games.for_each_concurrent(READS_AT_ONCE, |(id, seen)| check(host, id, seen)).await;
    if creators.admit(creator, id, now_ms) {
        return Ok(());
    }
    let settings = &host.settings;
    let ends_at_ms = creators.earliest(&creator.name, |game| {
        let expiry = settings.retention.map(|kept| game.changed_at_ms + millis(kept));
        let ends_ms = game.deadline_ms.unwrap_or(game.changed_at_ms + ABANDONED_MS);
        Some(expiry.map_or(ends_ms, |at_ms| ends_ms.min(at_ms + settings.tidy_ms())))
    });
    let room_in = ends_at_ms.map(|at_ms| until(host, at_ms));
    Err(GameError::TooManyGames { limit: creator.max_games, room_in })
}

/// Loads the game only if its log or the time says that it may have ended.
async fn check(host: &Arc<Host>, id: GameId, seen: Unfinished) {
    let Some(version) = seen.version else { return };
    let Ok(tail) = host.log.read(id.as_str(), version - 1).await else { return };
    let is_due = seen.deadline_ms.is_some_and(|at_ms| at_ms <= host.now_ms());
    let is_abandoned =
        seen.deadline_ms.is_none() && seen.changed_at_ms + ABANDONED_MS <= host.now_ms();
    if tail.len() == 1 && is_abandoned {
        host.creators.release(id);
    } else if (tail.len() != 1 || is_due)
        && let Ok(lease) = host.lease(id.as_str())
    {
        let _ = Driver { host: Arc::clone(host), lease }.look().await;
    }
}

/// How long until a full cache or a full memory store drops a game that nobody has come back to.
pub(super) async fn on_server(host: &Host) -> Option<Duration> {
    let mut forecast = host.room_forecast.lock().await;
    let (made_at_ms, room_at_ms) = &mut *forecast;
    if *made_at_ms + SEARCH_EVERY_MS <= host.now_ms() {
        let settings = &host.settings;
        let is_cache_full = host.cache.len() >= settings.max_games;
        let eviction = is_cache_full.then(|| host.cache.least_recent_use_ms()).flatten();
        let eviction = eviction.map(|used_at_ms| used_at_ms + millis(settings.cache_time));
        *room_at_ms = eviction.max(first_expiry_ms(host).await).map(|at| at + settings.tidy_ms());
        *made_at_ms = host.now_ms();
    }
    room_at_ms.map(|at_ms| until(host, at_ms))
}

/// Found by bisection, since a store can only say whether some game is older than a time.
async fn first_expiry_ms(host: &Host) -> Option<i64> {
    let settings = &host.settings;
    settings.max_stored_games.filter(|&most| host.stored.taken() >= most)?;
    let kept_ms = millis(settings.retention?);
    let (mut early_ms, mut late_ms) = (host.now_ms() - kept_ms, host.now_ms());
    // Each step may read every game, so it stops within a hundredth.
    for _ in 0..7 {
        let middle_ms = early_ms.midpoint(late_ms);
        let is_any_older = !host.log.idle_games(middle_ms, 1).await.ok()?.is_empty();
        *(if is_any_older { &mut late_ms } else { &mut early_ms }) = middle_ms;
    }
    Some(late_ms + kept_ms)
}

fn until(host: &Host, at_ms: i64) -> Duration {
    Duration::from_millis((at_ms - host.now_ms()).max(SEARCH_EVERY_MS).unsigned_abs())
}
