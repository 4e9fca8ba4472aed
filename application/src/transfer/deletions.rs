//! A game that somebody has deleted stays deleted, whichever way it is copied.

use std::collections::HashSet;

use checkmate_ports::outbound::backup::{GameRecord, Page};
use checkmate_ports::outbound::marks::{Mark, MarkList};
use checkmate_ports::outbound::{Store, StoreResult};
use futures_util::future::try_join_all;

use super::CALLS_AT_ONCE;

/// Some deletions, but none that failed after it was noted, and left its game.
pub(super) async fn page(store: &dyn Store, cursor: Option<&str>) -> StoreResult<Page<Mark>> {
    let Page { items: noted, next } = store.marks(MarkList::Deletions, cursor).await?;
    let mut items = Vec::new();
    for noted in noted.chunks(CALLS_AT_ONCE) {
        let remain = try_join_all(noted.iter().map(|(id, _)| has_game(store, id))).await?;
        items.extend(noted.iter().zip(remain).filter(|it| !it.1).map(|it| it.0.clone()));
    }
    Ok(Page { items, next })
}

/// Deletes the game here too, unless it has been played in since. Says whether it did.
pub(super) async fn apply(store: &dyn Store, (id, at_ms): &Mark) -> StoreResult<bool> {
    let is_deleted = store.delete_if_idle(id, at_ms + 1).await?;
    if is_deleted || !has_game(store, id).await? {
        store.set_mark(MarkList::Deletions, id, *at_ms).await?;
    }
    Ok(is_deleted)
}

/// The ids of those `games` that have been deleted from the store.
pub(super) async fn among(store: &dyn Store, games: &[GameRecord]) -> StoreResult<HashSet<String>> {
    let mut deleted = HashSet::new();
    if games.is_empty() {
        return Ok(deleted);
    }
    // Most stores have so few deletions that one read spares one for each game.
    let first = store.marks(MarkList::Deletions, None).await?;
    let is_deleted = async |id: &str| {
        let is_noted = first.items.iter().any(|mark| mark.0 == id)
            || first.next.is_some() && store.mark(MarkList::Deletions, id).await?.is_some();
        StoreResult::Ok((is_noted && !has_game(store, id).await?).then(|| id.to_owned()))
    };
    for games in games.chunks(CALLS_AT_ONCE) {
        let calls: Vec<_> = games.iter().map(|game| is_deleted(&game.id)).collect();
        deleted.extend(try_join_all(calls).await?.into_iter().flatten());
    }
    Ok(deleted)
}

async fn has_game(store: &dyn Store, id: &str) -> StoreResult<bool> {
    Ok(!store.read(id, 0).await?.is_empty())
}
