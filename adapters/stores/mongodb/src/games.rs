//! A document for each game, pushed to on condition of its length.

use std::slice;
use std::time::Instant;

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::game_log::{
    Append, Changes, EventId, EventRecord, FeedCursor, GameLog, SetupRecord,
};
use checkmate_store_kit::catalogue::{self, CatalogueEntry, Repair};
use checkmate_store_kit::codec::{self, Column, EVENT, GAME, Value};
use checkmate_store_kit::{deadline, feed};
use mongodb::bson::{Bson, DateTime, Document};

use crate::connect::{integer, text};
use crate::{MongoStore, schema};

#[async_trait]
impl GameLog for MongoStore {
    async fn append(
        &self,
        game: &str,
        after: Option<EventId>,
        event: &EventRecord,
    ) -> StoreResult<Append> {
        let sequence = codec::sequence_after(after);
        deadline::call(async {
            if sequence == 0 {
                self.database.check_formats().await?;
            }
            let started = Instant::now();
            let pushed = self.push(game, after, slice::from_ref(event)).await?;
            feed::settle(self, (game, sequence, event), started, pushed).await
        })
        .await
    }

    async fn announce(&self, game: &str, _length: u32) -> StoreResult<()> {
        let games = &self.database.games;
        let stamp =
            || async { self.database.update(games, schema::announce(game), false).await.map(drop) };
        deadline::call(feed::announce(stamp)).await
    }

    async fn read(&self, game: &str, from: u32) -> StoreResult<Vec<EventRecord>> {
        let read = schema::read(game, i32::try_from(from).unwrap_or(i32::MAX).into());
        let found = self.database.find(&self.database.games, read, None).await?;
        found.first().map_or(Ok(Vec::new()), |game| decode_log(game, from))
    }

    async fn changes(&self, cursor: Option<&FeedCursor>) -> StoreResult<Changes> {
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

    async fn idle_games(&self, before_ms: i64, limit: usize) -> StoreResult<Vec<String>> {
        self.changed_between(i64::MIN, before_ms, limit).await
    }

    async fn last_event_ms(&self) -> StoreResult<Option<i64>> {
        catalogue::last_event_ms(self).await
    }

    async fn delete_if_idle(&self, game: &str, before_ms: i64) -> StoreResult<bool> {
        self.database.delete_game(schema::delete_if_idle(game, before_ms.into())).await
    }
}

impl MongoStore {
    /// Whether the log ended where the caller thought, and now has `events`.
    pub(crate) async fn push(
        &self,
        game: &str,
        after: Option<EventId>,
        events: &[EventRecord],
    ) -> StoreResult<bool> {
        let sequence = codec::sequence_after(after);
        let Some((first, last)) = events.first().zip(events.last()) else { return Ok(false) };
        let entries = events.iter().map(|it| encode(EVENT, it, |column| column.name.into()).into());
        let (length, ends) = (i64::from(sequence).into(), last.result.is_some());
        let (mut filter, mut update) =
            schema::append(game, length, last.at_ms.into(), entries.collect(), ends);
        if let Some(last) = after {
            filter.extend(schema::follows(last.sequence, last.token.into()));
        }
        if let Some(setup) = codec::setup_of(sequence, first)? {
            let mut fields = encode(GAME, setup, schema::path);
            fields.extend(schema::entry(&CatalogueEntry::new(game, first.at_ms, setup)));
            fields.extend((!ends).then(|| ("status".to_owned(), catalogue::status(false).into())));
            update.insert("$setOnInsert", fields);
        }
        self.database.update(&self.database.games, (filter, update), sequence == 0).await
    }
}

/// The events of a document whose array starts at sequence `from`.
pub(crate) fn decode_log(game: &Document, from: u32) -> StoreResult<Vec<EventRecord>> {
    let entries = game.get_array("events").map_err(|_| codec::damaged("events"))?;
    let mut events = entries.iter().map(decode_event).collect::<Result<Vec<_>, _>>()?;
    if let (0, Some(first)) = (from, events.first_mut()) {
        first.setup = Some(Box::new(decode_setup(game)?));
    }
    Ok(events)
}

fn encode<R>(columns: &[Column<R>], record: &R, path: fn(&Column<R>) -> String) -> Document {
    let field = |column: &Column<R>| match column.get(record)? {
        Value::Text(text) => Some((path(column), Bson::String(text))),
        Value::Integer(number) => Some((path(column), Bson::Int64(number))),
    };
    columns.iter().filter_map(field).collect()
}

fn decode_event(entry: &Bson) -> StoreResult<EventRecord> {
    codec::decode(EVENT, |column| value(entry.as_document(), column.name))
}

fn decode_setup(game: &Document) -> StoreResult<SetupRecord> {
    codec::decode(GAME, |column| match column.seat() {
        Some((seat, name)) => value(game.get_document(seat).ok(), name),
        None => value(Some(game), column.name),
    })
}

fn value(document: Option<&Document>, field: &str) -> StoreResult<Option<Value>> {
    let Some(document) = document else { return Ok(None) };
    Ok(match document.get(field) {
        None | Some(Bson::Null) => None,
        Some(Bson::String(text)) => Some(Value::Text(text.clone())),
        Some(_) => Some(Value::Integer(integer(document, field)?)),
    })
}
