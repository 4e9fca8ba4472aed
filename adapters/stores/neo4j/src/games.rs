//! A chain of events for each game, lengthened under the game's lock.

use std::slice;
use std::time::Instant;

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::game_log::{
    Append, Changes, EventId, EventRecord, FeedCursor, GameLog, SetupRecord,
};
use checkmate_store_kit::catalogue::{CatalogueEntry, Repair, last_event_ms};
use checkmate_store_kit::codec::{self, Column, EVENT, GAME, Value};
use checkmate_store_kit::{deadline, feed, format};
use neo4rs::{BoltMap, BoltType, Query, Row, query};

use crate::Neo4jStore;
use crate::catalogue::with_entry;

#[async_trait]
impl GameLog for Neo4jStore {
    async fn append(
        &self,
        game: &str,
        after: Option<EventId>,
        event: &EventRecord,
    ) -> StoreResult<Append> {
        let sequence = codec::sequence_after(after);
        deadline::call(async {
            let started = Instant::now();
            let applied = if codec::setup_of(sequence, event)?.is_some() {
                self.create(game, slice::from_ref(event)).await?
            } else {
                let append = query(&self.cypher.append)
                    .param("game", game)
                    .param("sequence", i64::from(sequence))
                    .param("follows", after.map(|last| last.token))
                    .param("at_ms", event.at_ms)
                    .param("event", node(game, sequence, event));
                self.database.applied(append).await?
            };
            feed::settle(self, (game, sequence, event), started, applied).await
        })
        .await
    }

    async fn announce(&self, game: &str, _length: u32) -> StoreResult<()> {
        let stamp = query(&self.cypher.announce).param("game", game);
        deadline::call(feed::announce(|| async {
            self.database.rows(stamp.clone()).await.map(drop)
        }))
        .await
    }

    async fn read(&self, game: &str, from: u32) -> StoreResult<Vec<EventRecord>> {
        deadline::call(async {
            let mut events = self.events(game, from).await?;
            if let (0, Some(first)) = (from, events.first_mut()) {
                let rows =
                    self.database.rows(query(&self.cypher.read_setup).param("game", game)).await?;
                let Some(row) = rows.first() else { return Ok(Vec::new()) };
                first.setup = Some(Box::new(decode_setup(row)?));
            }
            Ok(events)
        })
        .await
    }

    async fn changes(&self, cursor: Option<&FeedCursor>) -> StoreResult<Changes> {
        let last = cursor.map(feed::position).transpose()?;
        let since = last.map_or(i64::MAX, |last| last - feed::OVERLAP_MS);
        let changes = query(&self.cypher.changes).param("since", since);
        let rows = self.database.ask(changes).await?;
        let reading = rows.first().and_then(|row| {
            let games: Vec<(String, u32)> = row.get("games").ok()?;
            Some(feed::reading(games, row.get::<i64>("now").ok()?))
        });
        reading.ok_or_else(|| codec::damaged("length"))
    }

    async fn idle_games(&self, before_ms: i64, limit: usize) -> StoreResult<Vec<String>> {
        self.changed_between(i64::MIN, before_ms, limit).await
    }

    async fn last_event_ms(&self) -> StoreResult<Option<i64>> {
        last_event_ms(self).await
    }

    async fn delete_if_idle(&self, game: &str, before_ms: i64) -> StoreResult<bool> {
        let delete = query(&self.cypher.delete).param("game", game).param("before", before_ms);
        deadline::call(self.database.applied(delete)).await
    }
}

impl Neo4jStore {
    /// Whether the id was free, and now has the log `events`.
    pub(crate) async fn create(&self, game: &str, events: &[EventRecord]) -> StoreResult<bool> {
        let entry = CatalogueEntry::of(game, events)?;
        let nodes: Vec<_> = (0..).zip(events).map(|(at, event)| node(game, at, event)).collect();
        let create = with_entry(query(&self.cypher.create_game), &entry)
            .param("at_ms", events.last().map(|last| last.at_ms))
            .param("events", nodes);
        let create = events[0].setup.as_deref().into_iter().fold(create, with_setup);
        let created = self.database.applied(create).await?;
        if !created && self.database.recorded(&self.cypher).await?.is_empty() {
            return Err(format::wiped());
        }
        Ok(created)
    }

    /// The events from `from` on, without the setup.
    async fn events(&self, game: &str, from: u32) -> StoreResult<Vec<EventRecord>> {
        let read =
            query(&self.cypher.read_events).param("game", game).param("from", i64::from(from));
        let mut events = Vec::new();
        for (row, sequence) in self.database.rows(read).await?.iter().zip(i64::from(from)..) {
            let node = properties(row, "event")?;
            // A read is no snapshot: it may pass one event as it commits, and still see the next.
            if value(&node, "sequence")? != Some(Value::Integer(sequence)) {
                break;
            }
            events.push(codec::decode(EVENT, |column| value(&node, column.name))?);
        }
        Ok(events)
    }
}

fn node(game: &str, sequence: u32, event: &EventRecord) -> BoltType {
    let mut node = encode(EVENT, event, |column| Some(column.name));
    node.put("game".into(), game.into());
    node.put("sequence".into(), i64::from(sequence).into());
    BoltType::Map(node)
}

/// The node that holds a column of the setup, and its name there.
fn place(column: &Column<SetupRecord>) -> (&'static str, &'static str) {
    column.seat().unwrap_or(("setup", column.name))
}

fn with_setup(query: Query, setup: &SetupRecord) -> Query {
    query.params(["setup", "white", "black"].map(|node| {
        let name =
            |column: &_| Some(place(column)).filter(|place| place.0 == node).map(|place| place.1);
        (node, BoltType::Map(encode(GAME, setup, name)))
    }))
}

fn decode_setup(row: &Row) -> StoreResult<SetupRecord> {
    codec::decode(GAME, |column| {
        let (node, name) = place(column);
        value(&properties(row, node)?, name)
    })
}

/// The columns that `name` names, as a node's properties.
fn encode<R>(
    columns: &[Column<R>],
    record: &R,
    name: impl Fn(&Column<R>) -> Option<&'static str>,
) -> BoltMap {
    let property = |column: &Column<R>| match (name(column)?, column.get(record)?) {
        (name, Value::Text(text)) => Some((name.into(), text.into())),
        (name, Value::Integer(number)) => Some((name.into(), number.into())),
    };
    columns.iter().filter_map(property).collect()
}

fn properties(row: &Row, node: &str) -> StoreResult<BoltMap> {
    match row.get(node) {
        Ok(BoltType::Map(properties)) => Ok(properties),
        _ => Err(codec::damaged(node)),
    }
}

fn value(node: &BoltMap, property: &str) -> StoreResult<Option<Value>> {
    match node.value.get(property) {
        None => Ok(None),
        Some(BoltType::String(text)) => Ok(Some(Value::Text(text.value.clone()))),
        Some(BoltType::Integer(number)) => Ok(Some(Value::Integer(number.value))),
        Some(_) => Err(codec::damaged(property)),
    }
}
