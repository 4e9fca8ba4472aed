//! A stream for each game, appended to by a script, and one capped stream as the feed.

use std::collections::HashMap;

use async_trait::async_trait;
use checkmate_ports::outbound::game_log::{
    Append, Changes, EventId, EventRecord, FeedCursor, GameLog,
};
use checkmate_ports::outbound::store::StoreError;
use checkmate_store_kit::codec::{self, Column, EVENT, Kind, SETUP, Value};
use checkmate_store_kit::{deadline, feed, format};
use deadpool_redis::redis::ScriptInvocation;

use crate::RedisStore;

type Fields = HashMap<String, String>;

/// A stream's entries, each with its id.
type Entries = Vec<(String, Fields)>;

#[async_trait]
impl GameLog for RedisStore {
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

    async fn read(&self, game: &str, from: u32) -> Result<Vec<EventRecord>, StoreError> {
        let read = self.keys.read_events(game, u64::from(from) + 1, "+");
        let (entries,): (Entries,) = self.database.run(read).await?;
        let events = entries.iter().map(|(id, fields)| {
            let mut event = decode(EVENT, fields)?;
            if id == "1-0" {
                event.setup = Some(Box::new(decode(SETUP, fields)?));
            }
            Ok(event)
        });
        events.collect()
    }

    async fn changes(&self, cursor: Option<&FeedCursor>) -> Result<Changes, StoreError> {
        let seen = cursor.map(feed::position).transpose()?;
        let first_unseen = seen.map_or(i64::MAX, |seen| seen.saturating_add(1));
        let (appends, entries): (Option<i64>, Entries) =
            self.database.run(self.keys.changes(first_unseen)).await?;
        let appends = appends.unwrap_or(0);
        if seen.is_some_and(|seen| appends - seen != codec::signed(entries.len())) {
            return Ok(feed::lost(appends));
        }
        let changed = entries.into_iter().map(|(_, mut fields)| {
            let length = fields.get("length").and_then(|length| length.parse().ok());
            fields.remove("game").zip(length).ok_or_else(|| codec::damaged("length"))
        });
        Ok(feed::reading(changed.collect::<Result<Vec<_>, _>>()?, appends))
    }

    async fn idle_games(&self, before_ms: i64, limit: usize) -> Result<Vec<String>, StoreError> {
        let (games,) =
            self.database.run(self.keys.idle_games(before_ms, codec::signed(limit))).await?;
        Ok(games)
    }

    async fn delete(&self, game: &str) -> Result<(), StoreError> {
        self.database.run(self.keys.delete(game)).await
    }

    async fn delete_if_idle(&self, game: &str, before_ms: i64) -> Result<bool, StoreError> {
        let mut delete = self.delete_if_idle.key(self.keys.game(game));
        self.database.invoke(delete.key(&self.keys.activity).arg(game).arg(before_ms)).await
    }
}

impl RedisStore {
    /// Appends at `sequence`, and if a token is given, only after the event that has it.
    async fn add(
        &self,
        game: &str,
        sequence: u32,
        follows: Option<i64>,
        event: &EventRecord,
    ) -> Result<Append, StoreError> {
        let (keys, length) = (&self.keys, u64::from(sequence) + 1);
        let mut append = self.append.key(keys.game(game));
        append.key(&keys.activity).key(&keys.appends).key(&keys.feed).key(&keys.formats);
        append.arg(game).arg(length).arg(event.at_ms);
        append.arg(follows.map(|token| token.to_string()).unwrap_or_default());
        encode(EVENT, event, &mut append);
        if let Some(setup) = codec::setup_of(sequence, event)? {
            encode(SETUP, setup, &mut append);
        }
        deadline::call(async {
            let appended: Option<bool> = self.database.invoke(&append).await?;
            if appended.ok_or_else(format::wiped)? {
                return Ok(Append::Stored);
            }
            let (stored,): (Entries,) =
                self.database.run(keys.read_events(game, length, length)).await?;
            let stored = stored.first().map(|(_, fields)| decode(EVENT, fields)).transpose()?;
            Ok(codec::outcome(stored.map(|stored| stored.token), event))
        })
        .await
    }
}

fn encode<R>(columns: &[Column<R>], record: &R, script: &mut ScriptInvocation<'_>) {
    for column in columns {
        match column.get(record) {
            Some(Value::Text(text)) => script.arg(column.name).arg(text),
            Some(Value::Integer(number)) => script.arg(column.name).arg(number),
            None => continue,
        };
    }
}

fn decode<R: Default>(columns: &[Column<R>], fields: &Fields) -> Result<R, StoreError> {
    codec::decode(columns, |column| {
        let value = fields.get(column.name).map(|text| match column.kind {
            Kind::Text => Ok(Value::Text(text.clone())),
            Kind::Integer => {
                text.parse().map(Value::Integer).map_err(|_| codec::damaged(column.name))
            }
        });
        value.transpose()
    })
}
