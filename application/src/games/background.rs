//! What a server does unasked: ring alarms, follow other servers, tidy up, and show that it lives.

use std::sync::Arc;

use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::game_log::FeedCursor;

use super::cache::{Metadata, Revisit};
use super::driver::Driver;
use super::host::Host;
use super::next::Goal;
use super::retention::Retention;
use super::secrets::GameId;
use super::settings::millis;
use super::uptime::SIGN_EVERY_MS;

/// How often the feed is read while anything is watched.
const FEED_MS: i64 = 200;
/// A watched game that has been quiet this long is read again when its turn comes.
const QUIET_MS: i64 = 3000;
/// How many such games are read every `FEED_MS`, however many there are.
const QUIET_GAMES_A_ROUND: usize = 4;

pub(super) async fn ring_alarms(host: Arc<Host>) {
    loop {
        let id = host.alarms.next(&*host.time).await;
        revisit(&host, id, None, |_| true);
    }
}

/// One query a round tells of every game that any server has changed.
pub(super) async fn follow_feed(host: Arc<Host>) {
    let mut cursor = None;
    let mut is_failing = false;
    loop {
        host.pause(FEED_MS).await;
        if host.watchers.taken() == 0 {
            cursor = None;
            continue;
        }
        let reading = read_feed(&host, cursor.as_ref(), is_failing).await;
        if let (Err(error), false) = (&reading, is_failing) {
            tracing::warn!(%error, "cannot follow other servers' games for now");
        }
        is_failing = reading.is_err();
        cursor = reading.ok().or(cursor);
    }
}

async fn read_feed(
    host: &Arc<Host>,
    cursor: Option<&FeedCursor>,
    after_outage: bool,
) -> StoreResult<FeedCursor> {
    let changes = host.log.changes(cursor).await?;
    // Anything may have happened before the feed began, and a store may come back from a backup.
    if cursor.is_none() || !changes.complete || after_outage {
        host.cache.ids(is_watched).into_iter().for_each(|id| revisit(host, id, None, is_watched));
        return Ok(changes.cursor);
    }
    for (id, length) in changes.games {
        let Ok(id) = id.parse() else { continue };
        // A log that is shorter than the copy is news too.
        revisit(host, id, Some(length), |game| is_watched(game) && game.version != length);
    }
    Ok(changes.cursor)
}

/// Finds what no feed tells, such as a restore with no outage, at a fixed cost.
pub(super) async fn reread_quiet_games(host: Arc<Host>) {
    let is_quiet =
        |game: &Metadata| is_watched(game) && game.confirmed_at_ms + QUIET_MS <= host.now_ms();
    loop {
        host.pause(QUIET_MS / 3).await;
        if host.watchers.taken() == 0 {
            continue;
        }
        for round in host.cache.ids(is_quiet).chunks(QUIET_GAMES_A_ROUND) {
            round.iter().for_each(|&id| revisit(&host, id, None, is_quiet));
            host.pause(FEED_MS).await;
        }
    }
}

fn is_watched(game: &Metadata) -> bool {
    game.watchers > 0
}

/// Brings a cached game that is `wanted` up to date, unless it turns out to be at `version`.
fn revisit(host: &Arc<Host>, id: GameId, version: Option<u32>, wanted: impl Fn(&Metadata) -> bool) {
    let Some(lease) = host.cache.lease_if(id, wanted) else { return };
    // A game has one revisit waiting at most, so a slow store makes no pile of them.
    let earlier = lease.update_metadata(|game| {
        let is_same = game.revisit.is_none_or(|earlier| earlier.unless_at == version);
        game.revisit.replace(Revisit { unless_at: version.filter(|_| is_same) })
    });
    if earlier.is_some() {
        return;
    }
    // Taken before any wait, so that a move that arrives in time meanwhile is not flagged.
    let (driver, now_ms) = (Driver { host: Arc::clone(host), lease }, host.now_ms());
    tokio::spawn(async move {
        // Queued for before the lock, so that no player waits behind the queue, and given up at a
        // busy game, so that it holds up no other.
        let permit = driver.host.background_reads.acquire().await;
        let _permit = driver.lease.slot.locked.try_lock().is_ok().then_some(permit);
        let mut locked = driver.lock().await;
        let version = driver.lease.update_metadata(|game| game.revisit.take()?.unless_at);
        if locked.cached.copy().is_some_and(|copy| Some(copy.replay.game.version()) != version) {
            driver.pursue_unasked(&mut locked, Goal::Look, now_ms).await;
        }
    });
}

pub(super) async fn tidy(host: Arc<Host>) {
    let (settings, mut retention) = (&host.settings, Retention::default());
    loop {
        host.pause(settings.tidy_ms()).await;
        // Their alarms go too: with nobody to tell, a flag can be ruled on when the game is read.
        let unused_since_ms = host.now_ms() - millis(settings.cache_time);
        host.cache.evict_idle(unused_since_ms, |id| host.alarms.set(id, None));
        let Some(before_ms) = settings.retention.map(|kept| host.now_ms() - millis(kept)) else {
            continue;
        };
        if let Err(error) = retention.delete_expired(&host, before_ms).await {
            tracing::warn!(%error, "cannot delete expired games for now");
            continue;
        }
        // Whichever server deleted a game, its copy and its streams here must go.
        let looks_expired = |game: &Metadata| game.changed_at_ms < before_ms;
        for id in host.cache.ids(looks_expired).into_iter().filter(|&id| !retention.spares(id)) {
            revisit(&host, id, None, looks_expired);
        }
    }
}

/// Also tells the watchers of each outage that is found.
pub(super) async fn leave_signs_of_life(host: Arc<Host>) {
    let (uptime, mut told) = (&host.uptime, host.uptime.outages());
    loop {
        if let Err(error) = uptime.sign().await {
            tracing::debug!(%error, "cannot leave a sign of life for now");
        }
        let outages = uptime.outages();
        if !Arc::ptr_eq(&outages, &told) {
            host.cache
                .ids(is_watched)
                .into_iter()
                .for_each(|id| revisit(&host, id, None, is_watched));
            told = outages;
        }
        host.pause(SIGN_EVERY_MS).await;
    }
}
