//! The store's page in the manual.

use checkmate_store_kit::Namespace;
use checkmate_store_kit::model::{Link, Model, Statement};

use crate::schema::Cql;

/// What the store holds in the keyspace `checkmate`, and how it is written and read.
pub fn model(namespace: &Namespace) -> Model {
    let cql = Cql::new("checkmate", namespace);
    let [_, writers, games, feed] = cql.tables.each_ref().map(|table| table.name.as_str());
    let mut model = Model::default();
    model.title = "Cassandra";
    model.summary = "Four tables, named after the namespace, in the URL's keyspace (`checkmate` if \
        it names none). The first field of each primary key is the partition key. Counter columns \
        cannot be retried, so totals are plain columns whose write timestamp is the sum of the \
        counts: the greater totals win, without Paxos. Only games use lightweight transactions. A \
        new keyspace gets three replicas, or as many as the smallest data centre has nodes.";
    model.language = "sql";
    model.shell = "`cqlsh`";
    model.schema = [cql.create_keyspace(3)].into_iter().chain(cql.schema()).collect();
    model.entities = cql.tables.to_vec();
    model.links = vec![Link::new(feed, "}o--||", games, "names")];
    model.queries = vec![
        Statement::new(
            "How often has each side mated?",
            format!("SELECT sum(white), sum(black) FROM checkmate.{writers} WHERE bucket = 0;"),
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
    model.operations = vec![
        Statement::new(
            "Save a writer's totals. A late or repeated write changes nothing.",
            run.save,
        ),
        Statement::new("Read the statistics.", run.totals),
        Statement::new(
            "Put an append in the feed: before it, and again after it if it was slow.",
            run.announce,
        ),
        Statement::new("Create a game.", run.create_game),
        Statement::new(
            "Append an event, if the log ends with the one that it follows.",
            run.append_after,
        ),
        Statement::new(
            "Read a game's events. After a refused append, this tells whether an earlier try took its place.",
            run.read_events,
        ),
        Statement::new("Read its setup, when reading from the start.", run.read_setup),
        Statement::new("List changed games, from a little before the last reading.", run.changes),
        Statement::new("List idle games, for retention.", run.idle_games),
        Statement::new(
            "Delete a game, if it is still idle. The condition orders it after every append.",
            run.delete,
        ),
    ];
    model
}
