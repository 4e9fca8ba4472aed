//! The store's pages in the manual.

use checkmate_store_kit::Namespace;
use checkmate_store_kit::model::{Link, Model, Statement};

use crate::schema::{Dialect, Sql};

/// What the store holds in PostgreSQL, and how it is written and read.
pub fn postgres_model(namespace: &Namespace) -> Model {
    let mut model = model(Dialect::Postgres, namespace);
    model.title = "PostgreSQL";
    model.summary = "Four tables, named after the namespace, in the first schema of the search \
        path. Each event records the transaction that added it, so a server learns exactly which \
        games have changed by comparing two snapshots, with no clock and no extra write.";
    model.shell = "`psql`";
    model
}

/// What the store holds in SQLite, and how it is written and read.
pub fn sqlite_model(namespace: &Namespace) -> Model {
    let mut model = model(Dialect::Sqlite, namespace);
    model.title = "SQLite";
    model.summary = "Four strict tables, named after the namespace, in one file with a write-ahead \
        log. SQLite commits one writer at a time, so a counter on the events tells a server \
        exactly which games have changed.";
    model.shell = "`sqlite3 checkmate.db`";
    model
}

fn model(dialect: Dialect, namespace: &Namespace) -> Model {
    let sql = Sql::new(dialect, namespace);
    let (writers, events) = (&sql.writers.name, &sql.events.name);
    let mut model = Model::default();
    model.language = "sql";
    model.entities = sql.tables().map(Clone::clone).into();
    model.links = vec![Link::new(&sql.games.name, "||--|{", events, "logs")];
    model.schema = sql.schema();
    model.queries = vec![
        Statement::new(
            "How often has each side mated?",
            format!("SELECT sum(white) AS white, sum(black) AS black FROM {writers};"),
        ),
        Statement::new(
            "Which moves are played most?",
            format!(
                "SELECT uci, count(*) AS played FROM {events} WHERE kind = 'moved'\n\
                 GROUP BY uci ORDER BY played DESC LIMIT 10;"
            ),
        ),
    ];
    model.operations = vec![
        Statement::new(
            "Save a writer's totals. A late or repeated write changes nothing.",
            sql.save,
        ),
        Statement::new("Read the statistics.", sql.totals),
        Statement::new("Create a game, in one transaction with its first event.", sql.create_game),
        Statement::new("Append an event, unless its place is taken.", sql.append),
        Statement::new("If it was taken, learn whether by an earlier try.", sql.stored_token),
        Statement::new("Read a game's events.", sql.read_events),
        Statement::new("Read its setup, when reading from the start.", sql.read_setup),
        Statement::new("Find where the feed stands.", sql.feed_position),
        Statement::new("List the games that changed between two such places.", sql.changes),
        Statement::new("List idle games, for retention.", sql.idle_games),
        Statement::new("Delete a game and its events.", sql.delete),
    ];
    model
}
