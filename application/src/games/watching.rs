//! A watcher's stream: the state or what it missed, then each change.

use std::sync::Arc;

use checkmate_ports::inbound::games::{EventReport, GameError, WatcherMessage, WatcherMessages};
use checkmate_ports::outbound::game_log::EventId;
use futures_util::{StreamExt, stream};
use tokio::sync::mpsc;

use super::cache::Lease;
use super::driver::Driver;
use super::history::History;
use super::host::full;
use crate::quota::Share;

/// Counts as a watcher, and keeps the game cached, until the stream is dropped.
struct Presence {
    lease: Lease,
    _share: Share,
}

impl Drop for Presence {
    fn drop(&mut self) {
        self.lease.update_metadata(|metadata| metadata.watchers -= 1);
    }
}

pub(super) async fn watch(driver: Driver, seen: Option<u32>) -> Result<WatcherMessages, GameError> {
    let Driver { host, lease } = &driver;
    let settings = &host.settings;
    let share = host.watchers.take_within(settings.max_watchers);
    let share = share.ok_or_else(|| full(settings.max_watchers, "watchers"))?;
    // Counted before the log is read, so the feed reports every change that the read misses.
    lease.update_metadata(|metadata| metadata.watchers += 1);
    let presence = Presence { lease: lease.clone(), _share: share };
    let history = seen.map(|_| lease.slot.history.share());

    // Under one lock, so no change falls between the opening and the subscription.
    let mut locked = driver.look().await?;
    let view = host.view(lease.id, &locked.cached)?;
    let last = locked.cached.copy().ok_or(GameError::NotFound)?.replay.last;
    let (sender, mut receiver) = mpsc::channel(settings.watcher_backlog);
    locked.watchers.retain(|watcher| !watcher.is_closed());
    locked.watchers.push(sender);
    drop(locked);

    let version = view.game.version();
    // No event tells of an outage, so only the state has the clock that follows from one.
    let is_excused = view.game.deadline_ms().is_some() && view.game.excused_ms() > 0;
    let is_recent = |seen: &u32| {
        (1..=version).contains(seen) && (version - seen) as usize <= settings.watcher_backlog
    };
    let missed = match seen.filter(is_recent).zip(history) {
        Some((seen, _)) if seen == version => Some(Vec::new()),
        Some((seen, history)) => missed(&driver, &mut *history.lock().await, seen, last).await?,
        None => None,
    };
    let state = (missed.is_none() || is_excused).then(|| WatcherMessage::State(Box::new(view)));
    let opening = missed.into_iter().flatten().map(WatcherMessage::Change).chain(state);
    let changes = stream::poll_fn(move |context| {
        let _present = &presence;
        receiver.poll_recv(context)
    });
    Ok(stream::iter(opening).chain(changes).boxed())
}

/// The events after version `seen` and up to `last`, unless the log no longer leads there.
async fn missed(
    Driver { host, lease }: &Driver,
    history: &mut History,
    seen: u32,
    last: EventId,
) -> Result<Option<Vec<Arc<EventReport>>>, GameError> {
    if history.between(seen, last).is_none() {
        let log = host.log.read(lease.id.as_str(), 0).await?;
        *history = History::of(&log, seen, &host.variants, &*host.openings)?;
    }
    Ok(history.between(seen, last))
}
