//! A partition for each game, appended to by a lightweight transaction on its length.

use std::slice;
use std::time::Instant;

use async_trait::async_trait;
use checkmate_ports::outbound::game_log::{
    Append, Changes, EventId, EventRecord, FeedCursor, GameLog, SetupRecord,
};
use checkmate_ports::outbound::{StoreError, StoreResult};
use checkmate_store_kit::catalogue::{CatalogueEntry, Repair, last_event_ms};
use checkmate_store_kit::codec::{self, Column, EVENT, GAME, Value};
use checkmate_store_kit::deadline::now_ms;
use checkmate_store_kit::{deadline, feed};
use futures_util::future::try_join;
use scylla::value::{CqlValue, MaybeUnset, Row};

use crate::CassandraStore;
use crate::connect::{Database, integer, is_applied, number, text};
use crate::schema::FEED_MINUTES;

const MINUTE_MS: i64 = 60_000;

#[async_trait]
impl GameLog for CassandraStore {
    async fn append(
        &self,
        game: &str,
        after: Option<EventId>,
        event: &EventRecord,
    ) -> StoreResult<Append> {
        let (database, game, event) = (self.database.clone(), game.to_owned(), event.clone());
        // A slow append is put in the feed again, which a caller that leaves must not cancel.
        self.appends.call(async move { database.append(&game, after, &event).await }).await
    }

    async fn announce(&self, game: &str, length: u32) -> StoreResult<()> {
        deadline::call(self.database.announce(game, length)).await
    }

    async fn read(&self, game: &str, from: u32) -> StoreResult<Vec<EventRecord>> {
        deadline::call(async {
            let mut events = self.database.events(game, from).await?;
            if let (0, Some(first)) = (from, events.first_mut()) {
                let Some(setup) = self.database.setup(game).await? else { return Ok(Vec::new()) };
                first.setup = Some(Box::new(setup));
            }
            Ok(events)
        })
        .await
    }

    async fn changes(&self, cursor: Option<&FeedCursor>) -> StoreResult<Changes> {
        let (database, now) = (&self.database, now_ms());
        let Some(cursor) = cursor else { return Ok(feed::reading([], now)) };
        let since = feed::position(cursor)? - feed::OVERLAP_MS;
        // Rereading the watched games is cheaper than a long backlog, well before that expires.
        if now - since > FEED_MINUTES * MINUTE_MS / 10 {
            return Ok(feed::lost(now));
        }
        deadline::call(async {
            let mut changed = Vec::new();
            for minute in since / MINUTE_MS..=now / MINUTE_MS {
                for row in database.run(&database.statements.changes, (minute, since)).await? {
                    let length = codec::unsigned("length", integer(&row, 1, "length")?)?;
                    changed.push((text(&row, 0, "game")?, length));
                }
            }
            Ok(feed::reading(changed, now))
        })
        .await
    }

    async fn idle_games(&self, before_ms: i64, limit: usize) -> StoreResult<Vec<String>> {
        self.changed_between(i64::MIN, before_ms, limit).await
    }

    async fn last_event_ms(&self) -> StoreResult<Option<i64>> {
        last_event_ms(self).await
    }

    async fn delete_if_idle(&self, game: &str, before_ms: i64) -> StoreResult<bool> {
        let database = &self.database;
        deadline::call(async {
            let entry = match database.entry(game).await {
                Err(StoreError::Corrupt(_)) => None,
                entry => entry?,
            };
            let deleted = is_applied(
                &database.run(&database.statements.delete, (game, before_ms, game)).await?,
            );
            if let Some(entry) = entry.filter(|_| deleted) {
                // What is left of it is taken out by the first reader to meet it.
                let _ = try_join(database.leave(&entry, false), database.leave(&entry, true)).await;
            }
            Ok(deleted)
        })
        .await
    }
}

impl Database {
    async fn append(
        &self,
        game: &str,
        after: Option<EventId>,
        event: &EventRecord,
    ) -> StoreResult<Append> {
        let sequence = codec::sequence_after(after);
        let (place, length) = (i64::from(sequence), i64::from(sequence) + 1);
        let id = id(game);
        let mut values = vec![number(length), number(event.at_ms)];
        values.extend(encode(EVENT, event));
        let statement = match (codec::setup_of(sequence, event)?, after) {
            (None, Some(EventId { token, .. })) => {
                values.extend([id.clone(), number(place), number(place)]);
                values.extend([number(token), id, number(place - 1), number(token)]);
                &self.statements.append
            }
            (setup, _) => {
                values.extend(setup.into_iter().flat_map(|it| encode(GAME, it)).chain([id]));
                &self.statements.create_game
            }
        };
        // The feed is written first, so a server that dies here leaves no event unannounced. Readers
        // look back far enough to find an append that follows promptly.
        let started = Instant::now();
        let enter = async {
            let entry = match (sequence, &event.result) {
                (0, _) => Some(CatalogueEntry::of(game, slice::from_ref(event))?),
                (_, Some(_)) => self.entry(game).await?,
                (_, None) => None,
            };
            let Some(mut entry) = entry else { return Ok(None) };
            entry.is_over = event.result.is_some();
            self.enter(&entry).await.map(|()| Some(entry))
        };
        let ((), entry) = try_join(self.announce(game, sequence + 1), enter).await?;
        let applied = is_applied(&self.run(statement, values).await?);
        if !applied {
            let stored = self.events(game, sequence).await?.first().map(|stored| stored.token);
            if codec::outcome(stored, event) == Append::Conflict {
                return Ok(Append::Conflict);
            }
        }
        if feed::was_late(started) {
            self.announce(game, sequence + 1).await?;
        }
        if let Some(entry) = entry.filter(|entry| entry.is_over && sequence > 0) {
            // The event is stored, and a reader would correct this.
            let _ = self.leave(&entry, false).await;
        }
        Ok(Append::Stored)
    }

    /// Whether the id was free, and now has the log `events`.
    pub(crate) async fn add_game(&self, game: &str, events: &[EventRecord]) -> StoreResult<bool> {
        let entry = CatalogueEntry::of(game, events)?;
        // Otherwise a refused game would leave its entry behind.
        if self.setup(game).await?.is_some() {
            return Ok(false);
        }
        self.enter(&entry).await?;
        let write = |(sequence, event): (i64, &EventRecord)| match event.setup.as_deref() {
            Some(setup) => {
                let head = [number(events.len() as i64), number(events[events.len() - 1].at_ms)];
                let values =
                    head.into_iter().chain(encode(EVENT, event)).chain(encode(GAME, setup));
                (&self.statements.create_game, values.chain([id(game)]).collect::<Vec<_>>())
            }
            None => {
                let values = encode(EVENT, event).chain([id(game), number(sequence)]);
                (&self.statements.add_event, values.collect())
            }
        };
        let writes = (0..).zip(events).map(write).unzip();
        Ok(is_applied(&self.run_together(writes).await?))
    }

    async fn setup(&self, game: &str) -> StoreResult<Option<SetupRecord>> {
        let rows = self.run(&self.statements.read_setup, (game,)).await?;
        rows.into_iter().next().map(|row| decode(GAME, row)).transpose()
    }

    /// The game's entry as its first event gives it.
    pub(crate) async fn entry(&self, game: &str) -> StoreResult<Option<CatalogueEntry>> {
        let rows = self.run(&self.statements.read_setup, (game,)).await?;
        let Some(row) = rows.into_iter().next() else { return Ok(None) };
        let created_ms = integer(&row, GAME.len(), "at_ms")?;
        Ok(Some(CatalogueEntry::new(game, created_ms, &decode(GAME, row)?)))
    }

    async fn announce(&self, game: &str, length: u32) -> StoreResult<()> {
        feed::announce(|| async {
            let now = now_ms();
            let values = (i64::from(length), now / MINUTE_MS, now, game);
            self.run(&self.statements.announce, values).await.map(drop)
        })
        .await
    }

    /// The events from `from` on, without the setup.
    async fn events(&self, game: &str, from: u32) -> StoreResult<Vec<EventRecord>> {
        let rows = self.run(&self.statements.read_events, (game, i64::from(from))).await?;
        rows.into_iter().map(|row| decode(EVENT, row)).collect()
    }
}

fn id(game: &str) -> MaybeUnset<CqlValue> {
    MaybeUnset::Set(CqlValue::Text(game.into()))
}

/// An absent value is left unset, since a null would be stored as a tombstone.
fn encode<R>(columns: &[Column<R>], record: &R) -> impl Iterator<Item = MaybeUnset<CqlValue>> {
    columns.iter().map(|column| match column.get(record) {
        Some(Value::Text(text)) => MaybeUnset::Set(CqlValue::Text(text)),
        Some(Value::Integer(number)) => MaybeUnset::Set(CqlValue::BigInt(number)),
        None => MaybeUnset::Unset,
    })
}

fn decode<R: Default>(columns: &[Column<R>], row: Row) -> StoreResult<R> {
    let mut cells = row.columns.into_iter();
    codec::decode(columns, |column| match cells.next().flatten() {
        None => Ok(None),
        Some(CqlValue::Text(text)) => Ok(Some(Value::Text(text))),
        Some(CqlValue::BigInt(number)) => Ok(Some(Value::Integer(number))),
        Some(_) => Err(codec::damaged(column.name)),
    })
}
