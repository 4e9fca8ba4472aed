//! The collections, and every filter, update and pipeline.

use std::fmt::Display;

use checkmate_domain::tally::Counter;
use checkmate_ports::outbound::game_log::SetupRecord;
use checkmate_store_kit::Namespace;
use checkmate_store_kit::codec::{Column, EVENT, Kind, SETUP};
use checkmate_store_kit::model::{Entity, Index, IndexKind};
use mongodb::bson::{Bson, Document, doc};

/// More events than fit in a document.
const ALL_EVENTS: i32 = 1 << 24;

/// The formats, the writers and the games.
pub(crate) fn collections(namespace: &Namespace) -> [Entity; 3] {
    let type_name = |kind| if kind == Kind::Text { "string" } else { "long" };
    let collection = |name, meaning| {
        let entity = Entity::new("collection", format!("{namespace}_{name}"), meaning);
        entity.index(IndexKind::Primary, &["_id"], "Turns a repeated insert into an update.")
    };
    let mut games = collection("games", "A document for each game, with its whole log.")
        .field("_id", "string", "The game's id.")
        .field("length", "long", "The number of events, on which an append is conditional.")
        .field("last_event_ms", "long", "The time of the last event, in milliseconds since 1970.")
        .field("changed_at", "date", "When it was last written, by the database's clock.")
        .index(IndexKind::Lookup, &["changed_at"], "The feed of changed games.")
        .index(IndexKind::Lookup, &["last_event_ms"], "Finds idle games, for retention.");
    for column in SETUP {
        games = games.with(&path(column), type_name(column.kind), column.required, column.meaning);
    }
    for column in EVENT {
        let path = format!("events[].{}", column.name);
        games = games.with(&path, type_name(column.kind), column.required, column.meaning);
    }
    [
        collection("formats", "The format version of each kind of data.").formats("_id", type_name),
        collection("writers", "The running totals of each process that has judged a board.")
            .field("_id", "string", "Names one run of one process.")
            .counters("long"),
        games,
    ]
}

/// Each player is a document within the game's.
pub(crate) fn path(column: &Column<SetupRecord>) -> String {
    column.seat().map_or(column.name.into(), |(seat, name)| format!("{seat}.{name}"))
}

pub(crate) fn index_keys(index: &Index) -> Document {
    index.fields.iter().map(|&field| (field.to_owned(), Bson::Int32(1))).collect()
}

/// A filter, and the update or projection that goes with it.
pub(crate) type Request = (Document, Document);

pub(crate) fn save(writer: &str, count: impl Fn(Counter) -> Bson) -> Request {
    let counts = Counter::ALL.iter().map(|&counter| (counter.key().to_owned(), count(counter)));
    (doc! { "_id": writer }, doc! { "$max": counts.collect::<Document>() })
}

pub(crate) fn totals() -> Document {
    let mut group = doc! { "_id": null };
    for counter in Counter::ALL {
        group.insert(counter.key(), doc! { "$sum": format!("${}", counter.key()) });
    }
    doc! { "$group": group }
}

pub(crate) fn append(game: &str, sequence: Bson, at_ms: Bson, event: Bson) -> Request {
    let update = doc! {
        "$push": { "events": event },
        "$inc": { "length": 1_i64 },
        "$set": { "last_event_ms": at_ms },
        "$currentDate": { "changed_at": true },
    };
    (doc! { "_id": game, "length": sequence }, update)
}

/// What the filter of an append adds, to name the event that it follows.
pub(crate) fn follows(sequence: impl Display, token: Bson) -> Document {
    doc! { format!("events.{sequence}.append_token"): token }
}

pub(crate) fn announce(game: &str) -> Request {
    (doc! { "_id": game }, doc! { "$currentDate": { "changed_at": true } })
}

pub(crate) fn read(game: &str, from: Bson) -> Request {
    (doc! { "_id": game }, doc! { "events": { "$slice": [from, ALL_EVENTS] } })
}

pub(crate) fn changes(since: Bson) -> Request {
    (doc! { "changed_at": { "$gte": since } }, doc! { "length": 1 })
}

pub(crate) fn idle_games(before_ms: Bson) -> Request {
    (doc! { "last_event_ms": { "$lt": before_ms } }, doc! { "_id": 1 })
}

pub(crate) fn delete(game: &str) -> Document {
    doc! { "_id": game }
}

pub(crate) fn delete_if_idle(game: &str, before_ms: Bson) -> Document {
    doc! { "_id": game, "last_event_ms": { "$lt": before_ms } }
}
