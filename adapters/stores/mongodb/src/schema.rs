//! The collections, and every filter, update and pipeline.

use std::fmt::Display;

use checkmate_domain::tally::{Counter, Tally};
use checkmate_ports::outbound::catalogue::Section;
use checkmate_ports::outbound::game_log::SetupRecord;
use checkmate_ports::outbound::statistics::{WriterId, WriterRecord};
use checkmate_store_kit::Namespace;
use checkmate_store_kit::catalogue::{self, CatalogueEntry};
use checkmate_store_kit::codec::{self, Column, EVENT, Kind, LISTING, SETUP};
use checkmate_store_kit::format::Step;
use checkmate_store_kit::model::{Entity, IndexKind, marks, writers};
use checkmate_store_kit::sums::Summary;
use mongodb::bson::{Bson, Document, doc};

/// More events than fit in a document.
const ALL_EVENTS: i32 = 1 << 24;

const NEWEST: &[&str] = &["status", "listed", "place"];
const OF_PLAYER: &[&str] = &["players", "status", "listed", "place"];
const OF_EVENT: &[&str] = &["event_key", "status", "listed", "place"];

/// The id of the one document of the totals.
const ALL_TIME: &str = "all";

/// The formats, the writers, the totals, the days' totals, the games and the marks.
pub(crate) fn collections(namespace: &Namespace) -> [Entity; 6] {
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
    let games = games
        .since(Step::Catalogue)
        .columns(LISTING, type_name)
        .with("status", "string", false, "`playing` or `over`.")
        .with("place", "string", false, "The time of its creation in 13 digits, and then its id.")
        .with("players[]", "string", false, "The players' names as search keys, or empty.")
        .with("event_key", "string", false, "Its `Event` tag as a search key.")
        .index(IndexKind::Lookup, NEWEST, "The newest games.")
        .index(IndexKind::Lookup, OF_PLAYER, "A player's. It has an entry for each seat.")
        .index(IndexKind::Lookup, OF_EVENT, "An event's.");
    let writers = collection("writers", writers::MEANING)
        .field("_id", "string", writers::ID)
        .sparse_counters("long")
        .since(Step::Days)
        .with("day", "string", false, writers::DAY)
        .index(IndexKind::Lookup, &["day"], "Finds a day's writers.")
        .since(Step::Sums);
    let writers = Counter::ALL.iter().fold(writers, |writers, counter| {
        writers.with(&format!("summed.{}", counter.key()), "long", false, counter.meaning())
    });
    [
        collection("formats", "The format version of each kind of data.").formats("_id", type_name),
        writers,
        collection(
            "totals",
            "One document, with the sum over all writers as far as they have been summed.",
        )
        .since(Step::Sums)
        .field("_id", "string", "`all`.")
        .summary(type_name),
        collection("day_totals", "The same sum for each day.")
            .since(Step::Sums)
            .field("_id", "string", "The day in UTC, such as `2026-12-25`.")
            .sparse_counters("long"),
        games,
        collection("marks", marks::MEANING)
            .field("_id", "string", "The list, a slash, and the name.")
            .marks(type_name),
    ]
}

/// Each player is a document within the game's.
pub(crate) fn path(column: &Column<SetupRecord>) -> String {
    column.seat().map_or(column.name.into(), |(seat, name)| format!("{seat}.{name}"))
}

/// The keys of each index that `step` adds.
pub(crate) fn indexes(collection: &Entity, step: Step) -> Vec<Document> {
    let lookups = collection.indexes_of(step).filter(|index| index.kind == IndexKind::Lookup);
    lookups.map(|index| ascending(index.fields)).collect()
}

fn ascending(fields: &[&str]) -> Document {
    fields.iter().map(|&field| (field.to_owned(), Bson::Int32(1))).collect()
}

/// A filter, and the update or projection that goes with it.
pub(crate) type Request = (Document, Document);

pub(crate) fn record(name: &str, number: i64) -> Request {
    (doc! { "_id": name }, doc! { "$max": { "version": number } })
}

/// The counts that are not zero, each with `prefix` before its name.
fn counts(prefix: &str, totals: &Tally) -> Document {
    codec::counts(totals)
        .map(|(it, count)| (format!("{prefix}{}", it.key()), count.into()))
        .collect()
}

pub(crate) fn raise_writer(writer: &WriterRecord) -> Request {
    (doc! { "_id": writer.id.to_string() }, doc! { "$max": counts("", &writer.totals) })
}

pub(crate) fn raise_summed(WriterRecord { id, day, totals }: &WriterRecord) -> Request {
    let both: Document = counts("", totals).into_iter().chain(counts("summed.", totals)).collect();
    let mut update = doc! { "$max": both };
    update
        .extend(day.map(|day| ("$setOnInsert".to_owned(), doc! { "day": day.to_string() }.into())));
    (doc! { "_id": id.to_string() }, update)
}

pub(crate) fn raise_day(day: impl Display, sum: &Tally) -> Request {
    (doc! { "_id": day.to_string() }, doc! { "$max": counts("", sum) })
}

pub(crate) fn writers(ids: impl IntoIterator<Item = WriterId>) -> Request {
    let ids = Vec::from_iter(ids.into_iter().map(|id| id.to_string()));
    (doc! { "_id": { "$in": ids } }, Document::new())
}

pub(crate) fn days(first: impl Display, last: impl Display) -> Request {
    (doc! { "_id": { "$gte": first.to_string(), "$lte": last.to_string() } }, Document::new())
}

pub(crate) fn summary() -> Request {
    (doc! { "_id": ALL_TIME }, Document::new())
}

pub(crate) fn first_summary() -> Request {
    (summary().0, doc! { "$setOnInsert": summary_fields(&Summary::default()) })
}

pub(crate) fn replace_summary(version: i64, next: &Summary) -> Request {
    (doc! { "_id": ALL_TIME, "version": version }, doc! { "$set": summary_fields(next) })
}

fn summary_fields(summary: &Summary) -> Document {
    let lists = Summary::LISTS.into_iter().zip(summary.lists());
    let mut fields = doc! { "version": summary.version };
    fields.extend(lists.map(|((name, _), text)| (name.to_owned(), text.into())));
    fields.extend(counts("", &summary.totals));
    fields
}

pub(crate) fn set_mark(list: &str, name: &str, at_ms: Bson) -> Request {
    (mark(list, name).0, doc! { "$set": { "list": list, "name": name, "at_ms": at_ms } })
}

pub(crate) fn mark(list: &str, name: &str) -> Request {
    (doc! { "_id": format!("{list}/{name}") }, doc! { "name": 1, "at_ms": 1 })
}

/// A zero is the character after a slash.
pub(crate) fn marks_after(list: &str, name: &str) -> Request {
    let later = doc! { "$gt": format!("{list}/{name}"), "$lt": format!("{list}0") };
    (doc! { "_id": later }, mark(list, name).1)
}

pub(crate) fn append(
    game: &str,
    sequence: Bson,
    at_ms: Bson,
    events: Vec<Bson>,
    ends: bool,
) -> Request {
    let mut set = doc! { "last_event_ms": at_ms };
    set.extend(ends.then(|| ("status".to_owned(), catalogue::status(true).into())));
    let update = doc! {
        "$inc": { "length": events.len() as i64 },
        "$push": { "events": { "$each": events } },
        "$set": set,
        "$currentDate": { "changed_at": true },
    };
    (doc! { "_id": game, "length": sequence }, update)
}

/// The fields of an entry that never change.
pub(crate) fn entry(entry: &CatalogueEntry) -> Document {
    let mut fields = doc! {
        "listed": i64::from(entry.is_listed),
        "place": entry.sort_key.as_str(),
        "players": entry.players.to_vec(),
    };
    fields.extend(entry.event.iter().map(|event| ("event_key".to_owned(), event.into())));
    fields
}

pub(crate) fn keys(games: &[String]) -> Request {
    (doc! { "_id": { "$in": games } }, doc! { "players": 1, "event_key": 1 })
}

pub(crate) fn enter(game: &CatalogueEntry) -> Request {
    let status = doc! { "status": catalogue::status(game.is_over) };
    (doc! { "_id": game.sort_key.game() }, doc! { "$set": entry(game), "$min": status })
}

/// With the index to use, since the planner keeps the choice that it made for another name.
pub(crate) fn find(section: &Section, before: &str) -> (Request, Document) {
    let mut filter = doc! {
        "status": catalogue::status(section.is_over),
        "listed": i64::from(section.is_listed),
        "place": { "$lt": before },
    };
    let mut index = NEWEST;
    for (key, fields) in [(&section.event, OF_EVENT), (&section.player, OF_PLAYER)] {
        if let Some(key) = key {
            filter.insert(fields[0], key);
            index = fields;
        }
    }
    ((filter, doc! { "_id": 0, "place": 1 }), ascending(index))
}

pub(crate) fn changed_between(from_ms: Bson, to_ms: Bson) -> Request {
    (doc! { "last_event_ms": { "$gte": from_ms, "$lt": to_ms } }, doc! { "_id": 1 })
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

pub(crate) fn delete_if_idle(game: &str, before_ms: Bson) -> Document {
    doc! { "_id": game, "last_event_ms": { "$lt": before_ms } }
}
