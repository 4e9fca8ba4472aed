//! A watcher's stream: the state or what it missed, then each change.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use checkmate_ports::inbound::games::{Change, GameError, Update, Updates};
use futures_util::{StreamExt, stream};
use tokio::sync::mpsc;

use super::cache::Lease;
use super::quota::{Share, full};
use super::records;
use super::table::Table;

/// Counts as a watcher, and keeps the game cached, until the stream is dropped.
struct Presence {
    lease: Lease,
    _share: Share,
}

impl Drop for Presence {
    fn drop(&mut self) {
        self.lease.slot.watchers.fetch_sub(1, Relaxed);
    }
}

pub(super) async fn watch(lease: Lease, seen: Option<u32>) -> Result<Updates, GameError> {
    let settings = &lease.host.parts.settings;
    let share = lease.host.watchers.take_within(settings.max_watchers);
    let share = share.ok_or_else(|| full(settings.max_watchers, "watchers"))?;
    // Counted before the log is read, so the feed reports every change that the read misses.
    lease.slot.watchers.fetch_add(1, Relaxed);
    let presence = Presence { lease: lease.clone(), _share: share };

    // Under one lock, so no change falls between the opening and the subscription.
    let mut table = lease.open_up_to_date().await?;
    let version = table.game().version();
    let is_recent = |seen: &u32| {
        (1..=version).contains(seen) && (version - seen) as usize <= settings.watcher_backlog
    };
    let opening = match seen.filter(is_recent) {
        Some(seen) => missed(&table, seen).await?,
        None => vec![Update::State(Box::new(table.view()))],
    };
    let (sender, mut receiver) = mpsc::channel(settings.watcher_backlog);
    table.entry.watchers.retain(|watcher| !watcher.is_closed());
    table.entry.watchers.push(sender);

    let changes = stream::poll_fn(move |context| {
        let _present = &presence;
        receiver.poll_recv(context)
    });
    Ok(stream::iter(opening).chain(changes.map(Update::Change)).boxed())
}

async fn missed(table: &Table<'_>, seen: u32) -> Result<Vec<Update>, GameError> {
    let count = (table.game().version() - seen) as usize;
    if count == 0 {
        return Ok(Vec::new());
    }
    let (mut game, later) = table.rewind(seen).await?;
    let replay = |record| {
        let (event, ply) = (records::event(record, &game)?, game.board().ply());
        records::apply(&mut game, &event)?;
        Ok(Update::Change(Arc::new(Change::new(event, &game, ply))))
    };
    // The log may be ahead of the cache by now, and the rest will come as changes.
    later.iter().take(count).map(replay).collect()
}
