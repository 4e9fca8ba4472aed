//! The store's page in the manual.

use checkmate_ports::outbound::catalogue::Section;
use checkmate_ports::outbound::statistics::WriterRecord;
use checkmate_store_kit::Namespace;
use checkmate_store_kit::format::{self, Step};
use checkmate_store_kit::model::{
    Entity, Link, Model, PASSWORD, Schema, Statement, Topic, ended, list, purpose,
    statistics_queries, steps,
};
use checkmate_store_kit::sums::{self, Summary};
use mongodb::bson::doc;

use crate::schema::{self, Request};

/// What the store holds, and how it is written and read.
pub fn model(namespace: &Namespace) -> Model {
    let collections = schema::collections(namespace);
    let [formats, writers, totals, days, games, marks] = &collections;
    let steps = steps(|step| {
        let create = |it: &Entity, keys| format!("db.{}.createIndex({keys})", it.name);
        let indexes = |it| schema::indexes(it, step).into_iter().map(move |keys| create(it, keys));
        let first = (step == Step::Sums).then(|| upsert("", totals, schema::first_summary()).text);
        collections.iter().flat_map(indexes).chain(first).collect()
    });
    let records =
        list(format::CURRENT.map(|(data, it)| doc! { "_id": data, "version": it }.to_string()));
    let privileges = collections.each_ref().map(|it| {
        let remove = (it.name == games.name).then_some("remove");
        let actions = Vec::from_iter(["find", "insert", "update"].into_iter().chain(remove));
        doc! { "resource": { "db": "checkmate", "collection": &it.name }, "actions": actions }
            .to_string()
    });
    let server = format!("{namespace}_server");
    let schema = Schema {
        formats: formats.clone(),
        steps,
        records: ended([format!("db.{}.insertMany([{records}])", formats.name)]),
        rights: "Once the schema is up to date, a server needs only these rights, here in the database \
            `checkmate`. They serve for an import too. `stats`, `games` and an export need only `find`, \
            and `store migrate` also needs `createIndex`.",
        grants: ended([
            format!(
                "db.runCommand({{ \"createRole\": \"{server}\", \"roles\": [], \"privileges\": [\n  {}\n] }})",
                privileges.join(",\n  ")
            ),
            format!(
                "db.runCommand({})",
                doc! { "createUser": &server, "pwd": PASSWORD, "roles": [&server] }
            ),
        ]),
    };
    Model {
        title: "MongoDB",
        summary: "Six collections, named after the namespace, in the URL's database (`checkmate` if it \
            names none). Nothing needs a transaction or a replica set.",
        language: "js",
        shell: "`mongosh`, connected to that database",
        statistics: statistics(writers, totals, days),
        games: hosted_games(games, marks),
        schema: Some(schema),
    }
}

fn statistics(writers: &Entity, totals: &Entity, days: &Entity) -> Topic {
    let writer: WriterRecord = "2a 2026-12-25 white=3 queen=3".parse().expect("it is a writer");
    let day = "2026-12-25";
    Topic {
        summary: sums::DESCRIPTION,
        entities: [writers, totals, days].map(Entity::clone).into(),
        links: [totals, days].map(|it| Link::new(&it.name, "|o--o{", &writers.name, "sums")).into(),
        queries: statistics_queries(|_, keys| {
            let sums = list(keys.iter().map(|key| format!(r#""{key}": {{ "$sum": "${key}" }}"#)));
            format!(
                "db.{}.aggregate([{{ \"$group\": {{ \"_id\": null,\n  {sums}\n}} }}])",
                writers.name
            )
        }),
        operations: vec![
            call(sums::purpose::SUMMARY, totals, "find", schema::summary()),
            call(sums::purpose::SUMMED, writers, "find", schema::writers([writer.id])),
            call(sums::purpose::DAYS, days, "find", schema::days(day, day)),
            call(
                sums::purpose::REPLACE,
                totals,
                "updateOne",
                schema::replace_summary(7, &Summary::default()),
            ),
            upsert(sums::purpose::COPY_WRITER, writers, schema::raise_summed(&writer)),
            upsert(sums::purpose::COPY_DAY, days, schema::raise_day(day, &writer.totals)),
            call(sums::purpose::RAISE, writers, "updateOne", schema::raise_writer(&writer)),
        ],
    }
}

fn hosted_games(games: &Entity, marks: &Entity) -> Topic {
    let mut append =
        schema::append("ID", "SEQUENCE".into(), "TIME".into(), vec!["EVENT".into()], false);
    append.0.extend(schema::follows("LAST", "TOKEN".into()));
    let of_player = Section { player: Some("NAME".into()), ..Section::default() };
    let operations = vec![
        call(
            "Append an event, if the log ends with the one that it follows. The first has `upsert: true`, with the setup and the entry in `$setOnInsert`, and the last sets `status`. An import pushes a whole log.",
            games,
            "updateOne",
            append,
        ),
        call(
            "Put a slow or repeated append in the feed again.",
            games,
            "updateOne",
            schema::announce("ID"),
        ),
        call(purpose::READ, games, "find", schema::read("ID", "FROM".into())),
        call(purpose::CHANGES, games, "find", schema::changes("TIME".into())),
        call(
            purpose::CHANGED_BETWEEN,
            games,
            "find",
            schema::changed_between("FROM".into(), "TO".into()),
        ),
        call(purpose::KEYS, games, "find", schema::keys(&["ID".into()])),
        call(
            "Find a player's games, sorted by `place` downwards. Other searches differ in the last condition.",
            games,
            "find",
            schema::find(&of_player, "PLACE").0,
        ),
        Statement::new(
            "Delete a game, if it is still idle.",
            format!("db.{}.deleteOne({})", games.name, schema::delete_if_idle("ID", "TIME".into())),
        ),
        upsert(purpose::SET_MARK, marks, schema::set_mark("LIST", "NAME", "TIME".into())),
        call(purpose::MARKS, marks, "find", schema::marks_after("LIST", "NAME")),
    ];
    let moves = [
        doc! { "$unwind": "$events" },
        doc! { "$match": { "events.kind": "moved" } },
        doc! { "$sortByCount": "$events.uci" },
        doc! { "$limit": 10 },
    ];
    let moves = moves.map(|stage| stage.to_string()).join(",\n  ");
    let moves = format!("db.{}.aggregate([\n  {moves}\n])", games.name);
    Topic {
        summary: "A game is read and deleted as a whole, so its events are embedded in one document, and \
            an append is atomic.",
        entities: vec![games.clone(), marks.clone()],
        links: Vec::new(),
        queries: vec![Statement::new("Which moves are played most?", moves)],
        operations,
    }
}

fn call(purpose: &'static str, on: &Entity, method: &str, (filter, second): Request) -> Statement {
    let second = if second.is_empty() { String::new() } else { format!(", {second:#}") };
    Statement::new(purpose, format!("db.{}.{method}({filter}{second})", on.name))
}

fn upsert(purpose: &'static str, on: &Entity, (filter, update): Request) -> Statement {
    let text = format!("db.{}.updateOne({filter}, {update:#}, {{ \"upsert\": true }})", on.name);
    Statement::new(purpose, text)
}
