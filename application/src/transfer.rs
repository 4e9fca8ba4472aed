//! Backups and moves between stores.
//!
//! Both kinds of data only grow, so an import is a merge that can be repeated. A writer keeps its
//! id, and the greater totals win. Of two logs of one game, the longer wins if it starts with the
//! shorter.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::inbound::transfer::{Imported, Records, Transfer};
use checkmate_ports::outbound::backup::{GameRecord, Page};
use checkmate_ports::outbound::game_log::{Append, EventId};
use checkmate_ports::outbound::{Store, StoreError, StoreResult};
use futures_util::future::try_join_all;
use futures_util::stream::{self, BoxStream, StreamExt};

const CALLS_AT_ONCE: usize = 8;
const TRIES: u32 = 4;

/// The [`Transfer`] use cases.
pub struct TransferService(Arc<dyn Store>);

/// Where an export goes on.
enum Walk {
    Writers(Option<String>),
    Games(Option<String>),
    Ended,
}

impl TransferService {
    /// For `store`.
    pub fn new(store: Arc<dyn Store>) -> Self {
        Self(store)
    }

    async fn step(&self, walk: Walk) -> StoreResult<Option<(Records, Walk)>> {
        Ok(match walk {
            Walk::Writers(cursor) => {
                let Page { items, next } = patiently(|| self.0.writers(cursor.as_deref())).await?;
                let next = next.map_or(Walk::Games(None), |next| Walk::Writers(Some(next)));
                Some((Records { writers: items, games: Vec::new() }, next))
            }
            Walk::Games(cursor) => {
                let Page { items, next } = patiently(|| self.0.games(cursor.as_deref())).await?;
                let next = next.map_or(Walk::Ended, |next| Walk::Games(Some(next)));
                Some((Records { writers: Vec::new(), games: items }, next))
            }
            Walk::Ended => None,
        })
    }

    /// Adds what the store lacks of a game whose id it has.
    async fn merge(&self, game: &GameRecord) -> StoreResult<Imported> {
        let (id, mut imported) = (&game.id, Imported::default());
        'compare: for _ in 0..TRIES {
            let stored = self.0.read(id, 0).await?;
            if stored.is_empty() {
                break;
            }
            if stored.iter().zip(&game.events).any(|(stored, given)| stored != given) {
                imported.refused.push(id.clone());
                return Ok(imported);
            }
            for (sequence, pair) in (0..).zip(game.events.windows(2)).skip(stored.len() - 1) {
                let last = EventId { sequence, token: pair[0].token };
                if self.0.append(id, Some(last), &pair[1]).await? == Append::Conflict {
                    continue 'compare;
                }
            }
            let has_grown = stored.len() < game.events.len();
            *(if has_grown { &mut imported.continued } else { &mut imported.unchanged }) = 1;
            return Ok(imported);
        }
        Err(StoreError::Unavailable(format!("the game {id} changed while it was being imported")))
    }
}

#[async_trait]
impl Transfer for TransferService {
    fn export(&self) -> BoxStream<'_, StoreResult<Records>> {
        stream::try_unfold(Walk::Writers(None), |walk| self.step(walk)).boxed()
    }

    async fn import(&self, records: Records) -> StoreResult<Imported> {
        for writers in records.writers.chunks(CALLS_AT_ONCE) {
            let saves =
                writers.iter().map(|it| patiently(|| self.0.save(it.id, it.day, &it.totals)));
            try_join_all(saves).await?;
        }
        let mut ids = HashSet::new();
        let (games, repeated): (Vec<_>, Vec<_>) =
            records.games.into_iter().partition(|game| ids.insert(game.id.clone()));
        let added = patiently(|| self.0.add_games(&games)).await?;

        let mut imported = Imported::default();
        let mut known: Vec<_> = games.iter().zip(added).filter(|it| !it.1).map(|it| it.0).collect();
        imported.added = (games.len() - known.len()) as u64;
        known.extend(&repeated);
        for games in known.chunks(CALLS_AT_ONCE) {
            let merged = try_join_all(games.iter().map(|game| patiently(|| self.merge(game))));
            merged.await?.into_iter().for_each(|one| imported += one);
        }
        Ok(imported)
    }

    async fn count_games(&self) -> Option<u64> {
        self.0.count_games().await.ok()?
    }

    async fn totals(&self) -> StoreResult<Tally> {
        patiently(|| self.0.totals()).await
    }
}

/// Every call here can be repeated, and one slow answer should not end an hour's work.
async fn patiently<T, F>(call: impl Fn() -> F) -> StoreResult<T>
where
    F: Future<Output = StoreResult<T>>,
{
    for _ in 1..TRIES {
        match call().await {
            Err(StoreError::Unavailable(_)) => tokio::time::sleep(Duration::from_secs(1)).await,
            answer => return answer,
        }
    }
    call().await
}
