//! What a server does unasked: ring alarms, follow other servers, and tidy up.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use checkmate_ports::outbound::game_log::FeedCursor;
use checkmate_ports::outbound::store::StoreError;

use super::Host;
use super::cache::{Lease, Slot};
use super::settings::millis;
use super::table::Table;

/// How often the feed is read while anything is watched.
const FEED_MS: i64 = 200;
/// The longest pause between two rounds of tidying.
const TIDY_MS: i64 = 30_000;
const DELETIONS_AT_ONCE: usize = 500;

pub(super) async fn ring_alarms(host: Arc<Host>) {
    loop {
        let id = host.alarms.next(&*host.parts.time).await;
        if let Some(lease) = host.cached(id, |_| true) {
            tokio::spawn(revisit(lease, u32::MAX));
        }
    }
}

/// One query a round tells of every game that any server has changed.
pub(super) async fn follow_feed(host: Arc<Host>) {
    let mut cursor = None;
    let mut is_failing = false;
    loop {
        pause(&host, FEED_MS).await;
        if host.watchers.taken() == 0 {
            cursor = None;
            continue;
        }
        let reading = read_feed(&host, cursor.as_ref()).await;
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
) -> Result<FeedCursor, StoreError> {
    let changes = host.parts.log.changes(cursor).await?;
    let changed: Vec<_> = if cursor.is_some() && changes.complete {
        let games = changes.games.iter();
        games.filter_map(|(id, length)| Some((id.parse().ok()?, *length))).collect()
    } else {
        // Anything may have happened before the feed began.
        host.cached_ids(Slot::is_watched).into_iter().map(|id| (id, u32::MAX)).collect()
    };
    for (id, length) in changed {
        let is_behind = |slot: &Slot| slot.is_watched() && slot.version.load(Relaxed) < length;
        if let Some(lease) = host.cached(id, is_behind) {
            tokio::spawn(revisit(lease, length));
        }
    }
    Ok(changes.cursor)
}

/// Brings a cached game up to date, unless it has reached `version` already.
async fn revisit(lease: Lease, version: u32) {
    // Taken before any wait, so that a move that arrives in time meanwhile is not flagged.
    let now_ms = lease.host.now_ms();
    // Queued for before the lock, so that no player waits behind the queue, and given up at a busy
    // game, so that it holds up no other.
    let permit = lease.host.background_reads.acquire().await;
    let permit = lease.slot.entry.try_lock().is_ok().then_some(permit);
    let mut table = lease.lock().await;
    if table.entry.game.as_ref().is_none_or(|game| game.version() >= version) {
        return;
    }
    let refreshed = table.refresh().await;
    drop(permit);
    let settled = if refreshed.is_ok() { table.settle(now_ms).await } else { refreshed };
    // The table sets an alarm to try again.
    if let Err(error) = settled {
        tracing::debug!(game = lease.id.as_str(), %error, "cannot bring a game up to date");
    }
}

pub(super) async fn tidy(host: Arc<Host>) {
    let settings = &host.parts.settings;
    let shortest =
        settings.retention.map_or(settings.cache_time, |kept| kept.min(settings.cache_time));
    loop {
        pause(&host, (millis(shortest) / 2).clamp(FEED_MS, TIDY_MS)).await;
        host.evict_idle(host.now_ms() - millis(settings.cache_time));
        if let Some(kept) = settings.retention
            && let Err(error) = delete_expired(&host, host.now_ms() - millis(kept)).await
        {
            tracing::warn!(%error, "cannot delete expired games for now");
        }
    }
}

async fn delete_expired(host: &Arc<Host>, before_ms: i64) -> Result<(), StoreError> {
    let log = &host.parts.log;
    loop {
        let expired = log.idle_games(before_ms, DELETIONS_AT_ONCE).await?;
        let mut deleted = 0;
        for id in &expired {
            let lease = id.parse().ok().and_then(|id| host.cached(id, |_| true));
            let mut table = match &lease {
                Some(lease) => Some(lease.lock().await),
                None => None,
            };
            let cached = table.as_ref().and_then(|table| table.entry.game.as_ref());
            // It may have been played in since the list was made.
            if cached.is_none_or(|game| game.changed_at_ms() < before_ms) {
                log.delete(id).await?;
                table.iter_mut().for_each(Table::forget);
                host.stored.give_back();
                deleted += 1;
            }
        }
        if deleted < DELETIONS_AT_ONCE {
            break;
        }
    }
    // Another server may have deleted a game that is watched here.
    let looks_expired = |slot: &Slot| {
        let entry = slot.entry.try_lock();
        entry.is_ok_and(|entry| {
            entry.game.as_ref().is_some_and(|game| game.changed_at_ms() < before_ms)
        })
    };
    for id in host.cached_ids(|slot| slot.is_watched() && looks_expired(slot)) {
        host.alarms.reset(id, None, Some(before_ms));
    }
    Ok(())
}

async fn pause(host: &Host, ms: i64) {
    host.parts.time.sleep_until(host.now_ms() + ms).await;
}
