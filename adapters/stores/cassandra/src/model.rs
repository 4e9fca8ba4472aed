//! The store's page in the manual.

use checkmate_store_kit::Namespace;
use checkmate_store_kit::format::Step;
use checkmate_store_kit::model::{Link, Model, Statement, purpose, steps};

use crate::schema::Cql;

/// What the store holds in the keyspace `checkmate`, and how it is written and read.
pub fn model(namespace: &Namespace) -> Model {
    let cql = Cql::new("checkmate", namespace);
    let [_, writers, games, feed, days, catalogue, _] =
        cql.tables.each_ref().map(|table| table.name.as_str());
    let summary = "Seven tables, named after the namespace, in the URL's keyspace (`checkmate` if \
        it names none). The first field of each primary key is the partition key, except in the catalogue. Counter columns \
        cannot be retried, so totals are plain columns whose write timestamp is the sum of the \
        counts: the greater totals win, without Paxos. Only games use lightweight transactions. A \
        new keyspace gets three replicas, or as many as the smallest data centre has nodes.";
    let steps = steps(|step| {
        let keyspace = (step == Step::First).then(|| cql.create_keyspace(3));
        keyspace.into_iter().chain(cql.schema(step)).collect()
    });
    let entities = cql.tables.to_vec();
    let links = vec![
        Link::new(feed, "}o--||", games, "names"),
        Link::new(days, "|o--|{", writers, "sums"),
        Link::new(catalogue, "}|--||", games, "lists"),
    ];
    let queries = vec![
        Statement::new(
            "How often has each side mated?",
            format!("SELECT sum(white), sum(black) FROM checkmate.{writers};"),
        ),
        Statement::new(
            "How did some games begin?",
            format!(
                "SELECT game, white_name, black_name, sequence, kind, uci FROM checkmate.{games}\n\
                 PER PARTITION LIMIT 5 LIMIT 50;"
            ),
        ),
    ];
    let run = cql.statements;
    let operations = vec![
        Statement::new(purpose::SAVE, run.save),
        Statement::new(purpose::SAVED, run.saved),
        Statement::new(
            "Put a day among the days, before a process's first write to it.",
            run.add_day,
        ),
        Statement::new("Touch a day, after a write to it on another day.", run.touch_day),
        Statement::new("List the years.", run.years),
        Statement::new(
            "Read a year's days. The statistics are their sum, with that of bucket 0.",
            run.read_days,
        ),
        Statement::new("Sum a day that has no sum that holds.", run.sum),
        Statement::new("Keep that sum, if the day is before yesterday.", run.keep_sum),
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
    Model {
        title: "Cassandra",
        summary,
        language: "sql",
        shell: "`cqlsh`",
        entities,
        links,
        steps,
        operations,
        queries,
    }
}
