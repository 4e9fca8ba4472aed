//! A partition for each game, appended to by a lightweight transaction on its length.

use std::time::{Instant, SystemTime, UNIX_EPOCH};

use async_trait::async_trait;
use checkmate_ports::outbound::game_log::{
    Append, Changes, EventId, EventRecord, FeedCursor, GameLog,
};
use checkmate_ports::outbound::store::StoreError;
use checkmate_store_kit::codec::{self, Column, EVENT, SETUP, Value};
use checkmate_store_kit::{deadline, feed};
use scylla::value::{CqlValue, MaybeUnset, Row};

use crate::CassandraStore;
use crate::connect::{Database, integer, text};
use crate::schema::FEED_MINUTES;

const MINUTE_MS: i64 = 60_000;

#[async_trait]
impl GameLog for CassandraStore {
    async fn append(
        &self,
        game: &str,
        sequence: u32,
        event: &EventRecord,
    ) -> Result<Append, StoreError> {
        self.add(game, sequence, None, event).await
    }

    async fn append_after(
        &self,
        game: &str,
        last: EventId,
        event: &EventRecord,
    ) -> Result<Append, StoreError> {
        self.add(game, last.sequence + 1, Some(last.token), event).await
    }

    async fn announce(&self, game: &str, length: u32) -> Result<(), StoreError> {
        deadline::call(self.database.announce(game, length)).await
    }

    async fn read(&self, game: &str, from: u32) -> Result<Vec<EventRecord>, StoreError> {
        deadline::call(async {
            let mut events = self.database.events(game, from).await?;
            if let (0, Some(first)) = (from, events.first_mut()) {
                let rows = self.database.run(&self.database.statements.read_setup, (game,)).await?;
                let Some(setup) = rows.into_iter().next() else { return Ok(Vec::new()) };
                first.setup = Some(Box::new(decode(SETUP, setup)?));
            }
            Ok(events)
        })
        .await
    }

    async fn changes(&self, cursor: Option<&FeedCursor>) -> Result<Changes, StoreError> {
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

    async fn idle_games(&self, before_ms: i64, limit: usize) -> Result<Vec<String>, StoreError> {
        // CQL refuses a limit of zero.
        if limit == 0 {
            return Ok(Vec::new());
        }
        let values = (before_ms, i32::try_from(limit).unwrap_or(i32::MAX));
        let rows = self.database.run(&self.database.statements.idle_games, values).await?;
        rows.iter().map(|row| text(row, 0, "game")).collect()
    }

    async fn delete(&self, game: &str) -> Result<(), StoreError> {
        self.delete_if_idle(game, i64::MAX).await.map(drop)
    }

    async fn delete_if_idle(&self, game: &str, before_ms: i64) -> Result<bool, StoreError> {
        let delete = &self.database.statements.delete;
        Ok(is_applied(&self.database.run(delete, (game, before_ms, game)).await?))
    }
}

impl CassandraStore {
    /// Appends at `sequence`, and if a token is given, only after the event that has it.
    async fn add(
        &self,
        game: &str,
        sequence: u32,
        follows: Option<i64>,
        event: &EventRecord,
    ) -> Result<Append, StoreError> {
        let (database, game, event) = (self.database.clone(), game.to_owned(), event.clone());
        // A slow append is put in the feed again, which a caller that leaves must not cancel.
        self.appends
            .call(async move { database.append(&game, sequence, follows, &event).await })
            .await
    }
}

impl Database {
    async fn append(
        &self,
        game: &str,
        sequence: u32,
        follows: Option<i64>,
        event: &EventRecord,
    ) -> Result<Append, StoreError> {
        let number = |number| MaybeUnset::Set(CqlValue::BigInt(number));
        let (place, length) = (i64::from(sequence), i64::from(sequence) + 1);
        let id = MaybeUnset::Set(CqlValue::Text(game.into()));
        let mut values = vec![number(length), number(event.at_ms)];
        values.extend(encode(EVENT, event));
        let statement = if let Some(setup) = codec::setup_of(sequence, event)? {
            values.extend(encode(SETUP, setup).chain([id]));
            &self.statements.create_game
        } else if let Some(token) = follows {
            values.extend([id.clone(), number(place), number(place)]);
            values.extend([number(token), id, number(place - 1), number(token)]);
            &self.statements.append_after
        } else {
            values.extend([id, number(place), number(place)]);
            &self.statements.append
        };
        // The feed is written first, so a server that dies here leaves no event unannounced. Readers
        // look back far enough to find an append that follows promptly.
        let started = Instant::now();
        self.announce(game, sequence + 1).await?;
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
        Ok(Append::Stored)
    }

    async fn announce(&self, game: &str, length: u32) -> Result<(), StoreError> {
        feed::announce(|| async {
            let now = now_ms();
            let values = (i64::from(length), now / MINUTE_MS, now, game);
            self.run(&self.statements.announce, values).await.map(drop)
        })
        .await
    }

    /// The events from `from` on, without the setup.
    async fn events(&self, game: &str, from: u32) -> Result<Vec<EventRecord>, StoreError> {
        let rows = self.run(&self.statements.read_events, (game, i64::from(from))).await?;
        rows.into_iter().map(|row| decode(EVENT, row)).collect()
    }
}

fn is_applied(reply: &[Row]) -> bool {
    reply.first().and_then(|row| row.columns.first()?.as_ref()?.as_boolean()) == Some(true)
}

/// An absent value is left unset, since a null would be stored as a tombstone.
fn encode<R>(columns: &[Column<R>], record: &R) -> impl Iterator<Item = MaybeUnset<CqlValue>> {
    columns.iter().map(|column| match column.get(record) {
        Some(Value::Text(text)) => MaybeUnset::Set(CqlValue::Text(text)),
        Some(Value::Integer(number)) => MaybeUnset::Set(CqlValue::BigInt(number)),
        None => MaybeUnset::Unset,
    })
}

fn decode<R: Default>(columns: &[Column<R>], row: Row) -> Result<R, StoreError> {
    let mut cells = row.columns.into_iter();
    codec::decode(columns, |column| match cells.next().flatten() {
        None => Ok(None),
        Some(CqlValue::Text(text)) => Ok(Some(Value::Text(text))),
        Some(CqlValue::BigInt(number)) => Ok(Some(Value::Integer(number))),
        Some(_) => Err(codec::damaged(column.name)),
    })
}

fn now_ms() -> i64 {
    codec::signed(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis())
}
