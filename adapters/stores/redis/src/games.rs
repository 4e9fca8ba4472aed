//! A stream for each game, appended to by a script, and one capped stream as the feed.

use std::slice;

use async_trait::async_trait;
use checkmate_ports::outbound::game_log::{
    Append, Changes, EventId, EventRecord, FeedCursor, GameLog,
};
use checkmate_ports::outbound::{StoreError, StoreResult};
use checkmate_store_kit::catalogue::{CatalogueEntry, Repair, last_event_ms};
use checkmate_store_kit::codec::{self, Column, EVENT, GAME, Kind, Value};
use checkmate_store_kit::{deadline, feed, format};

use crate::RedisStore;
use crate::statistics::Fields;

/// A stream's entries, each with its id.
type Entries = Vec<(String, Fields)>;

#[async_trait]
impl GameLog for RedisStore {
    async fn append(
        &self,
        game: &str,
        after: Option<EventId>,
        event: &EventRecord,
    ) -> StoreResult<Append> {
        let sequence = codec::sequence_after(after);
        deadline::call(async {
            if self.push(game, after, slice::from_ref(event)).await? {
                return Ok(Append::Stored);
            }
            let stored = self.events(game, sequence, u64::from(sequence) + 1).await?;
            Ok(codec::outcome(stored.first().map(|stored| stored.token), event))
        })
        .await
    }

    /// The script that appends has written the feed too.
    async fn announce(&self, _game: &str, _length: u32) -> StoreResult<()> {
        Ok(())
    }

    async fn read(&self, game: &str, from: u32) -> StoreResult<Vec<EventRecord>> {
        self.events(game, from, "+").await
    }

    async fn changes(&self, cursor: Option<&FeedCursor>) -> StoreResult<Changes> {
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

    async fn idle_games(&self, before_ms: i64, limit: usize) -> StoreResult<Vec<String>> {
        self.changed_between(i64::MIN, before_ms, limit).await
    }

    async fn last_event_ms(&self) -> StoreResult<Option<i64>> {
        last_event_ms(self).await
    }

    async fn delete_if_idle(&self, game: &str, before_ms: i64) -> StoreResult<bool> {
        deadline::call(async {
            let mut delete = self.scripts.delete_if_idle.key(self.keys.game(game));
            delete.key(&self.keys.activity).arg(game).arg(before_ms);
            match self.entry(game).await {
                Ok(Some(entry)) => {
                    _ = delete.key(self.keys.sections(&entry)).arg(entry.sort_key.as_str())
                }
                Ok(None) | Err(StoreError::Corrupt(_)) => {}
                Err(error) => return Err(error),
            }
            self.database.write(&delete).await
        })
        .await
    }
}

impl RedisStore {
    /// Whether the log ended where the caller thought, and now has `events`.
    pub(crate) async fn push(
        &self,
        game: &str,
        after: Option<EventId>,
        events: &[EventRecord],
    ) -> StoreResult<bool> {
        let sequence = codec::sequence_after(after);
        let (keys, Some(last)) = (&self.keys, events.last()) else { return Ok(false) };
        let mut entry = match sequence {
            0 => Some(CatalogueEntry::of(game, events)?),
            _ if last.result.is_some() => self.entry(game).await?,
            _ => None,
        };
        let mut append = self.scripts.append.key(keys.game(game));
        append.key(&keys.activity).key(&keys.appends).key(&keys.feed).key(&keys.formats);
        if let Some(entry) = &mut entry {
            entry.is_over = last.result.is_some();
            append.key(keys.sections(entry));
        }
        append.arg(game).arg(sequence).arg(last.at_ms);
        append.arg(after.map(|last| last.token.to_string()).unwrap_or_default());
        append.arg(entry.as_ref().map_or("", |entry| entry.sort_key.as_str()));
        for (sequence, event) in (sequence..).zip(events) {
            let mut fields: Vec<_> = encode(EVENT, event).collect();
            fields.extend(
                codec::setup_of(sequence, event)?.into_iter().flat_map(|it| encode(GAME, it)),
            );
            append.arg(2 * fields.len()).arg(fields);
        }
        self.database.write::<Option<bool>>(&append).await?.ok_or_else(format::wiped)
    }

    /// The game's entry as its first event gives it.
    pub(crate) async fn entry(&self, game: &str) -> StoreResult<Option<CatalogueEntry>> {
        let first = self.events(game, 0, 1).await?;
        first.first().map(|_| CatalogueEntry::of(game, &first)).transpose()
    }

    /// The events from sequence `from` on, up to the entry id `last`.
    async fn events(
        &self,
        game: &str,
        from: u32,
        last: impl std::fmt::Display,
    ) -> StoreResult<Vec<EventRecord>> {
        let read = self.keys.read_events(game, u64::from(from) + 1, last);
        let entries: Entries = self.database.read_replicated(read).await?;
        let events = entries.iter().map(|(id, fields)| {
            let mut event = decode(EVENT, fields)?;
            if id == "1-0" {
                event.setup = Some(Box::new(decode(GAME, fields)?));
            }
            Ok(event)
        });
        events.collect()
    }
}

fn encode<R>(columns: &[Column<R>], record: &R) -> impl Iterator<Item = (&'static str, String)> {
    columns.iter().filter_map(|column| match column.get(record)? {
        Value::Text(text) => Some((column.name, text)),
        Value::Integer(number) => Some((column.name, number.to_string())),
    })
}

fn decode<R: Default>(columns: &[Column<R>], fields: &Fields) -> StoreResult<R> {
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
