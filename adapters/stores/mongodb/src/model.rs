//! The store's page in the manual.

use checkmate_domain::tally::Counter;
use checkmate_ports::outbound::catalogue::Section;
use checkmate_store_kit::Namespace;
use checkmate_store_kit::model::{Entity, Model, Statement, purpose, steps};
use mongodb::bson::{Bson, doc};

use crate::schema::{self, Request};

/// What the store holds, and how it is written and read.
pub fn model(namespace: &Namespace) -> Model {
    let collections = schema::collections(namespace);
    let [_, writers, games, marks] =
        collections.each_ref().map(|entity| format!("db.{}", entity.name));
    let summary = "Four collections, named after the namespace, in the URL's database \
        (`checkmate` if it names none). A game is read and deleted as a whole, so its events are \
        embedded in one document, and an append is atomic without a transaction. Nothing needs a \
        replica set.";
    let steps = steps(|step| {
        let create = |it: &Entity, keys| format!("db.{}.createIndex({keys})", it.name);
        let indexes = |it| schema::indexes(it, step).into_iter().map(move |keys| create(it, keys));
        collections.iter().flat_map(indexes).collect()
    });
    let entities = collections.into();

    let call = |purpose, collection: &str, method, (filter, second): Request| {
        Statement::new(purpose, format!("{collection}.{method}({filter}, {second:#})"))
    };
    let mut append =
        schema::append("ID", "SEQUENCE".into(), "TIME".into(), vec!["EVENT".into()], false);
    let of_player = Section { player: Some("NAME".into()), ..Section::default() };
    let days = schema::days("FIRST", "LAST").into_iter().map(|stage| stage.to_string());
    append.0.extend(schema::follows("LAST", "TOKEN".into()));
    let operations = vec![
        call(
            "Save a writer's totals, as an upsert. A late or repeated write changes nothing.",
            &writers,
            "updateOne",
            schema::save(
                "WRITER",
                Some("DAY".into()),
                [(Counter::WhiteWins, "COUNT".into())].into_iter(),
            ),
        ),
        call(purpose::SAVED, &writers, "find", schema::saved("WRITER")),
        Statement::new(
            "Read the statistics.",
            format!("{writers}.aggregate([{}])", schema::sums(Bson::Null)),
        ),
        Statement::new(
            "Read a range of days.",
            format!("{writers}.aggregate([\n  {}\n])", days.collect::<Vec<_>>().join(",\n  ")),
        ),
        call(
            "Append an event, if the log ends with the one that it follows. The first is an upsert, with the setup and the entry in `$setOnInsert`, and the last sets `status`. An import pushes a whole log.",
            &games,
            "updateOne",
            append,
        ),
        call(
            "Put a slow or repeated append in the feed again.",
            &games,
            "updateOne",
            schema::announce("ID"),
        ),
        call(purpose::READ, &games, "find", schema::read("ID", "FROM".into())),
        call(purpose::CHANGES, &games, "find", schema::changes("TIME".into())),
        call(
            purpose::CHANGED_BETWEEN,
            &games,
            "find",
            schema::changed_between("FROM".into(), "TO".into()),
        ),
        call(
            "Find a player's games, sorted by `place` downwards. Other searches differ in the last condition.",
            &games,
            "find",
            schema::find(&of_player, "PLACE").0,
        ),
        Statement::new(
            "Delete a game, if it is still idle.",
            format!("{games}.deleteOne({})", schema::delete_if_idle("ID", "TIME".into())),
        ),
        call(
            "Set a mark, as an upsert.",
            &marks,
            "updateOne",
            schema::set_mark("LIST", "NAME", "TIME".into()),
        ),
        call(purpose::MARKS, &marks, "find", schema::marks_after("LIST", "NAME")),
    ];

    let wins = doc! { "$group": { "_id": null, "white": { "$sum": "$white" }, "black": { "$sum": "$black" } } };
    let moves = [
        doc! { "$unwind": "$events" },
        doc! { "$match": { "events.kind": "moved" } },
        doc! { "$sortByCount": "$events.uci" },
        doc! { "$limit": 10 },
    ];
    let moves = moves.map(|stage| stage.to_string()).join(",\n  ");
    let queries = vec![
        Statement::new(
            "How often has each side mated?",
            format!("{writers}.aggregate([\n  {wins}\n])"),
        ),
        Statement::new(
            "Which moves are played most?",
            format!("{games}.aggregate([\n  {moves}\n])"),
        ),
    ];
    Model {
        title: "MongoDB",
        summary,
        language: "js",
        shell: "`mongosh`, connected to that database",
        entities,
        links: Vec::new(),
        steps,
        operations,
        queries,
    }
}
