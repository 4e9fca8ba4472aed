//! Pages of a backup, for stores that read and write one game at a time.

use checkmate_ports::outbound::backup::{GameRecord, Page};
use checkmate_ports::outbound::game_log::GameLog;
use checkmate_ports::outbound::{StoreError, StoreResult};
use futures_util::future::{TryFutureExt, try_join_all};

/// How many writers, games or marks a page has.
pub const PAGE: usize = 100;

/// Few enough to leave the database to the servers.
const CALLS_AT_ONCE: usize = 10;

/// Makes one call for each item, several at a time, and gives the answers in order.
pub async fn each<'a, T, A, F>(items: &'a [T], call: impl Fn(&'a T) -> F) -> StoreResult<Vec<A>>
where
    F: Future<Output = StoreResult<A>>,
{
    let mut answers = Vec::with_capacity(items.len());
    for items in items.chunks(CALLS_AT_ONCE) {
        answers.extend(try_join_all(items.iter().map(&call)).await?);
    }
    Ok(answers)
}

/// A page of items that were read in the order of `key`, with a limit of [`PAGE`].
pub fn in_order<T>(items: Vec<T>, key: impl Fn(&T) -> String) -> Page<T> {
    Page { next: items.last().filter(|_| items.len() == PAGE).map(key), items }
}

/// The games that a page of ids names, but for those that have been deleted since.
pub async fn read_games(log: &impl GameLog, ids: Page<String>) -> StoreResult<Page<GameRecord>> {
    let logs = each(&ids.items, |id| log.read(id, 0).map_err(|error| in_game(id, error))).await?;
    let games = ids.items.into_iter().zip(logs).filter(|(_, events)| !events.is_empty());
    Ok(Page {
        items: games.map(|(id, events)| GameRecord { id, events }).collect(),
        next: ids.next,
    })
}

/// Names the game that is damaged, so that its owner can mend or delete it.
pub fn in_game(id: &str, error: StoreError) -> StoreError {
    match error {
        StoreError::Corrupt(cause) => StoreError::Corrupt(format!("in the game {id}, {cause}")),
        other => other,
    }
}
