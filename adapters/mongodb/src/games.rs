//! A document for each game, pushed to on condition of its length.

use std::time::Instant;

use async_trait::async_trait;
use checkmate_ports::outbound::game_log::{
    Append, Changes, EventId, EventRecord, FeedCursor, GameLog, SetupRecord,
};
use checkmate_ports::outbound::store::StoreError;
use checkmate_store_kit::codec::{self, Column, EVENT, SETUP, Value};
use checkmate_store_kit::{deadline, feed};
use mongodb::bson::{Bson, DateTime, Document};

use crate::connect::{integer, text};
use crate::{MongoStore, schema};

#[async_trait]
impl GameLog for MongoStore {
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

    async fn announce(&self, game: &str, _length: u32) -> Result<(), StoreError> {
        let games = &self.database.games;
        let stamp =
            || async { self.database.update(games, schema::announce(game), false).await.map(drop) };
        deadline::call(feed::announce(stamp)).await
    }

    async fn read(&self, game: &str, from: u32) -> Result<Vec<EventRecord>, StoreError> {
        let read = schema::read(game, i32::try_from(from).unwrap_or(i32::MAX).into());
        let found = self.database.find(&self.database.games, read, None).await?;
        let Some(game) = found.first() else { return Ok(Vec::new()) };
        let entries = game.get_array("events").map_err(|_| codec::damaged("events"))?;
        let mut events = entries.iter().map(decode_event).collect::<Result<Vec<_>, _>>()?;
        if let (0, Some(first)) = (from, events.first_mut()) {
            first.setup = Some(Box::new(decode_setup(game)?));
        }
        Ok(events)
    }

    async fn changes(&self, cursor: Option<&FeedCursor>) -> Result<Changes, StoreError> {
        deadline::call(async {
            let now = self.database.now_ms().await?;
            let mut changed = Vec::new();
            if let Some(cursor) = cursor {
                let since = DateTime::from_millis(feed::position(cursor)? - feed::OVERLAP_MS);
                let changes = schema::changes(since.into());
                for game in self.database.find(&self.database.games, changes, None).await? {
                    let length = codec::unsigned("length", integer(&game, "length")?)?;
                    changed.push((text(&game, "_id")?, length));
                }
            }
            Ok(feed::reading(changed, now))
        })
        .await
    }

    async fn idle_games(&self, before_ms: i64, limit: usize) -> Result<Vec<String>, StoreError> {
        // To MongoDB a limit of zero is no limit.
        if limit == 0 {
            return Ok(Vec::new());
        }
        let (idle, limit) = (schema::idle_games(before_ms.into()), Some(codec::signed(limit)));
        let games = self.database.find(&self.database.games, idle, limit).await?;
        games.iter().map(|game| text(game, "_id")).collect()
    }

    async fn delete(&self, game: &str) -> Result<(), StoreError> {
        self.database.delete_game(schema::delete(game)).await.map(drop)
    }

    async fn delete_if_idle(&self, game: &str, before_ms: i64) -> Result<bool, StoreError> {
        self.database.delete_game(schema::delete_if_idle(game, before_ms.into())).await
    }
}

impl MongoStore {
    /// Appends at `sequence`, and if a token is given, only after the event that has it.
    async fn add(
        &self,
        game: &str,
        sequence: u32,
        follows: Option<i64>,
        event: &EventRecord,
    ) -> Result<Append, StoreError> {
        let (database, games) = (&self.database, &self.database.games);
        let entry = encode(EVENT, event, |column| column.name.into());
        let (mut filter, mut update) =
            schema::append(game, i64::from(sequence).into(), event.at_ms.into(), entry.into());
        if let Some(token) = follows {
            filter.extend(schema::follows(sequence - 1, token.into()));
        }
        if let Some(setup) = codec::setup_of(sequence, event)? {
            update.insert("$setOnInsert", encode(SETUP, setup, schema::path));
        }
        deadline::call(async {
            if sequence == 0 {
                database.check_formats().await?;
            }
            let started = Instant::now();
            let pushed = database.update(games, (filter, update), sequence == 0).await?;
            if !pushed {
                let stored = self.read(game, sequence).await?.first().map(|stored| stored.token);
                if codec::outcome(stored, event) == Append::Conflict {
                    return Ok(Append::Conflict);
                }
            }
            if !pushed || feed::was_late(started) {
                self.announce(game, sequence + 1).await?;
            }
            Ok(Append::Stored)
        })
        .await
    }
}

fn encode<R>(columns: &[Column<R>], record: &R, path: fn(&Column<R>) -> String) -> Document {
    let field = |column: &Column<R>| match column.get(record)? {
        Value::Text(text) => Some((path(column), Bson::String(text))),
        Value::Integer(number) => Some((path(column), Bson::Int64(number))),
    };
    columns.iter().filter_map(field).collect()
}

fn decode_event(entry: &Bson) -> Result<EventRecord, StoreError> {
    codec::decode(EVENT, |column| value(entry.as_document(), column.name))
}

fn decode_setup(game: &Document) -> Result<SetupRecord, StoreError> {
    codec::decode(SETUP, |column| match column.seat() {
        Some((seat, name)) => value(game.get_document(seat).ok(), name),
        None => value(Some(game), column.name),
    })
}

fn value(document: Option<&Document>, field: &str) -> Result<Option<Value>, StoreError> {
    let Some(document) = document else { return Ok(None) };
    Ok(match document.get(field) {
        None | Some(Bson::Null) => None,
        Some(Bson::String(text)) => Some(Value::Text(text.clone())),
        Some(_) => Some(Value::Integer(integer(document, field)?)),
    })
}
