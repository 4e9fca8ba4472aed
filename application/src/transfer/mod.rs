//! Backups and moves between stores.
//!
//! Both kinds of data only grow, so an import is a merge that can be repeated. A writer keeps its
//! id, and the greater totals win. Of two logs of one game, the longer wins if it starts with the
//! shorter. A deletion wins over the game.

mod clocks;
mod deletions;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::inbound::transfer::{Imported, Records, Transfer};
use checkmate_ports::outbound::backup::{GameRecord, Page};
use checkmate_ports::outbound::game_log::{Append, EventId};
use checkmate_ports::outbound::marks::MarkList;
use checkmate_ports::outbound::statistics::{MOST_WRITERS, merged};
use checkmate_ports::outbound::time::Time;
use checkmate_ports::outbound::{Store, StoreError, StoreResult};
use futures_util::future::try_join_all;
use futures_util::stream::{self, BoxStream, StreamExt};
use tokio::sync::OnceCell;

const CALLS_AT_ONCE: usize = 8;
const TRIES: u32 = 4;
const SIGNATURE: &str = "copy";

/// The [`Transfer`] use cases.
pub struct TransferService {
    store: Arc<dyn Store>,
    time: Arc<dyn Time>,
    last_event_ms: OnceCell<Option<i64>>,
}

/// Where an export goes on.
enum Walk {
    Writers(Option<String>),
    Deletions(Option<String>),
    Games(Option<String>),
    Ended,
}

impl TransferService {
    /// For `store`.
    pub fn new(store: Arc<dyn Store>, time: Arc<dyn Time>) -> Self {
        Self { store, time, last_event_ms: OnceCell::new() }
    }

    async fn step(&self, walk: Walk) -> StoreResult<Option<(Records, Walk)>> {
        Ok(match walk {
            Walk::Writers(cursor) => {
                let Page { items, next } =
                    patiently(|| self.store.writers(cursor.as_deref())).await?;
                let next = next.map_or(Walk::Deletions(None), |next| Walk::Writers(Some(next)));
                Some((Records { writers: items, ..Records::default() }, next))
            }
            Walk::Deletions(cursor) => {
                let Page { items, next } =
                    patiently(|| deletions::page(&*self.store, cursor.as_deref())).await?;
                let next = next.map_or(Walk::Games(None), |next| Walk::Deletions(Some(next)));
                Some((Records { deletions: items, ..Records::default() }, next))
            }
            Walk::Games(cursor) => {
                let Page { items, next } =
                    patiently(|| self.store.games(cursor.as_deref())).await?;
                let next = next.map_or(Walk::Ended, |next| Walk::Games(Some(next)));
                let clocks =
                    patiently(|| clocks::stop(&*self.store, &items, &self.last_event_ms)).await?;
                Some((Records { games: items, clocks, ..Records::default() }, next))
            }
            Walk::Ended => None,
        })
    }

    /// Adds what the store lacks of a game whose id it has.
    async fn merge(&self, game: &GameRecord) -> StoreResult<Imported> {
        let (id, mut imported) = (&game.id, Imported::default());
        'compare: for _ in 0..TRIES {
            let stored = self.store.read(id, 0).await?;
            if stored.is_empty() {
                break;
            }
            if stored.iter().zip(&game.events).any(|(stored, given)| stored != given) {
                imported.refused.push(id.clone());
                return Ok(imported);
            }
            for (sequence, pair) in (0..).zip(game.events.windows(2)).skip(stored.len() - 1) {
                let last = EventId { sequence, token: pair[0].token };
                if self.store.append(id, Some(last), &pair[1]).await? == Append::Conflict {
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
        for writers in merged(records.writers).chunks(MOST_WRITERS) {
            patiently(|| self.store.save(writers)).await?;
        }
        let (mut imported, mut games) = (Imported::default(), records.games);
        for deletion in &records.deletions {
            imported.deleted +=
                u64::from(patiently(|| deletions::apply(&*self.store, deletion)).await?);
        }
        let deleted = patiently(|| deletions::among(&*self.store, &games)).await?;
        imported.deleted += games.extract_if(.., |game| deleted.contains(&game.id)).count() as u64;
        // First, so that no server finds a game whose flag seems to have fallen.
        patiently(|| clocks::restart(&*self.store, &games, &records.clocks, self.time.now_ms()))
            .await?;

        let mut ids = HashSet::new();
        let (games, repeated): (Vec<_>, Vec<_>) =
            games.into_iter().partition(|game| ids.insert(game.id.clone()));
        let added = patiently(|| self.store.add_games(&games)).await?;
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
        self.store.count_games().await.ok()?
    }

    async fn totals(&self) -> StoreResult<Tally> {
        patiently(|| self.store.totals()).await
    }

    async fn sign(&self) -> StoreResult<i64> {
        let number = getrandom::u32().expect("the operating system gives random numbers").into();
        patiently(|| self.store.set_mark(MarkList::Latest, SIGNATURE, number))
            .await
            .map(|()| number)
    }

    async fn signature(&self) -> StoreResult<Option<i64>> {
        patiently(|| self.store.mark(MarkList::Latest, SIGNATURE)).await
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
