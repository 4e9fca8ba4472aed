//! A game's clock stands still from the export until a server has the game again.

use std::collections::BTreeMap;

use checkmate_ports::inbound::transfer::StoppedClock;
use checkmate_ports::outbound::backup::GameRecord;
use checkmate_ports::outbound::marks::MarkList;
use checkmate_ports::outbound::{Store, StoreResult};
use tokio::sync::OnceCell;

use crate::games::{Latest, Outages};

type Clocks = BTreeMap<String, StoppedClock>;

/// The clocks of those `games` that have one running.
pub(super) async fn stop(
    store: &dyn Store,
    games: &[GameRecord],
    last_event_ms: &OnceCell<Option<i64>>,
) -> StoreResult<Clocks> {
    let mut clocks = Clocks::new();
    if !games.iter().any(GameRecord::has_running_clock) {
        return Ok(clocks);
    }
    let since_ms = match Latest::read(store).await?.sign_ms {
        Some(sign_ms) => sign_ms,
        // A store of an earlier format does not say when its last server stopped.
        None => last_event_ms.get_or_try_init(|| store.last_event_ms()).await?.unwrap_or_default(),
    };
    let outages = Outages::read(store, MarkList::Outages).await?;
    for GameRecord { id, events } in games.iter().filter(|game| game.has_running_clock()) {
        // Neither the turn nor the wait for the first moves began before the last move but one.
        let moves = events.iter().filter(|event| event.uci.is_some());
        let first_ms = moves.rev().nth(1).unwrap_or(&events[0]).at_ms;
        let own = Outages::read(store, MarkList::OutagesOf(id)).await?;
        let outages = outages.of_game(&own, first_ms..i64::MAX).collect();
        clocks.insert(id.clone(), StoppedClock { since_ms, outages });
    }
    Ok(clocks)
}

/// Records the time that those `games` have lost which are about to be added or continued.
pub(super) async fn restart(
    store: &dyn Store,
    games: &[GameRecord],
    clocks: &Clocks,
    now_ms: i64,
) -> StoreResult<()> {
    if clocks.is_empty() {
        return Ok(());
    }
    let latest = Latest::read(store).await?;
    for GameRecord { id, events } in games {
        let Some(StoppedClock { since_ms, outages }) = clocks.get(id) else { continue };
        let stored = store.read(id, 0).await?;
        // The same game is at the same point of a move only if no server here has run its clock on.
        let is_brought_here = events.starts_with(&stored)
            && (stored.len() < events.len() || latest.sign_ms <= Some(*since_ms));
        if !is_brought_here {
            continue;
        }
        for outage in outages.iter().cloned().chain(std::iter::once(*since_ms..now_ms)) {
            Outages::record(store, MarkList::OutagesOf(id), &outage).await?;
        }
    }
    if latest.sign_ms.is_none() {
        // The time until the store's first server starts is then an outage.
        Latest::sign(store, now_ms).await?;
    }
    Ok(())
}
