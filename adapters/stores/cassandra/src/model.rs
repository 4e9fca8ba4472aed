//! The store's page in the manual.

use checkmate_store_kit::Namespace;
use checkmate_store_kit::format::{self, Step};
use checkmate_store_kit::model::{
    Link, Model, PASSWORD, Schema, Statement, Topic, ended, list, purpose, statistics_queries,
    steps,
};
use checkmate_store_kit::sums;

use crate::schema::Cql;

/// What the store holds in the keyspace `checkmate`, and how it is written and read.
pub fn model(namespace: &Namespace) -> Model {
    let cql = Cql::new("checkmate", namespace);
    let [formats, writers, games, feed, catalogue, marks, totals, days, summed] =
        cql.tables.clone();
    let server = format!("{namespace}_server");
    let grants = cql.tables.iter().map(|table| {
        let grant = |right| format!("GRANT {right} ON checkmate.{} TO {server}", table.name);
        ["SELECT", "MODIFY"].map(grant).join(";\n")
    });
    let role = format!("CREATE ROLE {server} WITH LOGIN = true AND PASSWORD = '{PASSWORD}'");
    let settings = format!("GRANT SELECT ON system_views.settings TO {server}");
    let record = |(data, version)| {
        format!(
            "INSERT INTO checkmate.{} (data, version) VALUES ('{data}', {version}) IF NOT EXISTS",
            formats.name
        )
    };
    let schema = Schema {
        steps: steps(|step| {
            let keyspace = (step == Step::First).then(|| cql.create_keyspace(1));
            keyspace.into_iter().chain(cql.schema(step)).collect()
        }),
        records: ended(format::CURRENT.map(record)),
        formats,
        rights: "Once the schema is up to date, a server needs only these rights, which need \
            `authorizer: CassandraAuthorizer`. They serve for an import too. The last lets a server check that a lone \
            node keeps what it confirms. `stats`, `games` and an export need only `SELECT`.",
        grants: ended([role].into_iter().chain(grants).chain([settings])),
    };
    let run = cql.statements;
    let statistics = Topic {
        summary: sums::DESCRIPTION,
        links: vec![
            Link::new(&summed.name, "|o--||", &writers.name, "finds"),
            Link::new(&totals.name, "||--o{", &summed.name, "sums"),
            Link::new(&days.name, "|o--|{", &summed.name, "sums"),
        ],
        queries: statistics_queries(|_, keys| {
            let sums = list(keys.iter().map(|key| format!("sum({key}) AS {key}")));
            format!("SELECT {sums}\nFROM checkmate.{};", writers.name)
        }),
        entities: vec![writers, summed, totals, days],
        operations: vec![
            Statement::new(sums::purpose::SUMMARY, run.summary),
            Statement::new("Read a running writer's totals.", run.written),
            Statement::new(sums::purpose::SUMMED, run.summed),
            Statement::new(sums::purpose::DAYS, run.days),
            Statement::new(sums::purpose::REPLACE, run.replace_summary),
            Statement::new(
                sums::purpose::COPY_WRITER,
                format!("{};\n\n{}", run.raise_writer, run.raise_summed),
            ),
            Statement::new(sums::purpose::COPY_DAY, run.raise_day),
            Statement::new(sums::purpose::RAISE, run.raise_writer),
        ],
    };
    let operations = vec![
        Statement::new(
            "Put an append in the feed: before it, and again after it if it was slow.",
            run.announce,
        ),
        Statement::new("Create a game.", run.create_game),
        Statement::new(purpose::APPEND, run.append),
        Statement::new(purpose::READ, run.read_events),
        Statement::new("Read its setup, when reading from the start.", run.read_setup),
        Statement::new(purpose::CHANGES, run.changes),
        Statement::new(purpose::CHANGED_BETWEEN, run.changed_between),
        Statement::new(
            "Enter a game at each level of each section, before the write that creates or ends it.",
            run.enter,
        ),
        Statement::new(
            "Take it out of a section, after the write that ends or deletes it.",
            run.leave,
        ),
        Statement::new("Find the newest games, from the top level down.", run.find),
        Statement::new(
            "Take out a wrong entry or an empty period, as of a minute ago.",
            run.leave_if_old,
        ),
        Statement::new("Export the writers, page by page.", run.all_writers),
        Statement::new("List the games, likewise.", run.all_games),
        Statement::new("Import an event, in one batch with its game's creation.", run.add_event),
        Statement::new(
            "Delete a game, if it is still idle. The condition orders it after every append.",
            run.delete,
        ),
        Statement::new(purpose::SET_MARK, run.set_mark),
        Statement::new(purpose::MARKS, run.marks_after),
    ];
    let games = Topic {
        summary: "Each game is a partition, and each append a lightweight transaction on it.",
        links: vec![
            Link::new(&feed.name, "}o--||", &games.name, "names"),
            Link::new(&catalogue.name, "}|--||", &games.name, "lists"),
        ],
        queries: vec![Statement::new(
            "How did some games begin?",
            format!(
                "SELECT game, white_name, black_name, sequence, kind, uci FROM checkmate.{}\n\
                 PER PARTITION LIMIT 5 LIMIT 50;",
                games.name
            ),
        )],
        entities: vec![games, feed, catalogue, marks],
        operations,
    };
    Model {
        title: "Cassandra",
        summary: "Nine tables, named after the namespace, in the URL's keyspace (`checkmate` if it names \
            none). The first field of each primary key is the partition key, except in the catalogue. Counter \
            columns cannot be retried, so counts are plain columns whose write timestamp is their sum: the \
            greater totals win, without Paxos. checkmate gives a new keyspace three replicas, or as many as the \
            smallest data centre has nodes. The schema below is for one node, so raise its `replication_factor` for more.",
        language: "sql",
        shell: "`cqlsh`",
        statistics,
        games,
        schema: Some(schema),
    }
}
