//! The feed of changed games, for databases that can only be asked what changed since a time.
//!
//! A change is stamped before it becomes visible, so each reading starts [`OVERLAP_MS`] before the
//! last one did. A write that was slower than that could still be missed, and is stamped again.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use checkmate_ports::outbound::game_log::{Append, Changes, EventRecord, FeedCursor, GameLog};
use checkmate_ports::outbound::{StoreError, StoreResult};

use crate::codec;

/// How far each reading reaches back before the previous one.
pub const OVERLAP_MS: i64 = 1500;

/// The overlap, less half a second for clocks that differ.
const PROMPT: Duration = Duration::from_secs(1);

/// Whether a write that began at `started` may have become visible too long after its stamp.
pub fn was_late(started: Instant) -> bool {
    started.elapsed() > PROMPT
}

/// Repeats `stamp` until one lands promptly. The caller's deadline bounds it.
pub async fn announce<F>(mut stamp: impl FnMut() -> F) -> StoreResult<()>
where
    F: Future<Output = StoreResult<()>>,
{
    loop {
        let started = Instant::now();
        stamp().await?;
        if !was_late(started) {
            return Ok(());
        }
    }
}

/// Ends an append that began at `started`, for a store that stamps each game as it writes. One that
/// was not applied may be a repeat, whose first try is in the log and perhaps not in the feed.
pub async fn settle(
    log: &impl GameLog,
    (game, sequence, event): (&str, u32, &EventRecord),
    started: Instant,
    was_applied: bool,
) -> StoreResult<Append> {
    if !was_applied {
        let stored = log.read(game, sequence).await?.first().map(|stored| stored.token);
        if codec::outcome(stored, event) == Append::Conflict {
            return Ok(Append::Conflict);
        }
    }
    if !was_applied || was_late(started) {
        log.announce(game, sequence + 1).await?;
    }
    Ok(Append::Stored)
}

/// The number in a cursor: a time or a count of changes.
pub fn position(cursor: &FeedCursor) -> StoreResult<i64> {
    cursor.0.parse().map_err(|_| StoreError::Misconfigured("not this store's cursor".into()))
}

/// A complete reading, with each game once, at its greatest length.
pub fn reading(changed: impl IntoIterator<Item = (String, u32)>, next: impl ToString) -> Changes {
    let mut games = HashMap::new();
    for (game, length) in changed {
        let longest = games.entry(game).or_insert(length);
        *longest = length.max(*longest);
    }
    let games = games.into_iter().collect();
    Changes { games, complete: true, cursor: FeedCursor(next.to_string()) }
}

/// The reading for a cursor that the feed no longer reaches.
pub fn lost(next: impl ToString) -> Changes {
    Changes { games: Vec::new(), complete: false, cursor: FeedCursor(next.to_string()) }
}
