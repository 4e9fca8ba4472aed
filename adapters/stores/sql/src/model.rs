//! The store's pages in the manual.

use checkmate_ports::outbound::catalogue::Section;
use checkmate_ports::outbound::game_log::{EventId, EventRecord, SetupRecord};
use checkmate_ports::outbound::marks::MarkList;
use checkmate_store_kit::Namespace;
use checkmate_store_kit::catalogue::CatalogueEntry;
use checkmate_store_kit::model::{Link, Model, Statement, list, purpose, steps};

use crate::entities::{events, games, writers};
use crate::schema::{Dialect, Tables};

/// What the store holds in PostgreSQL, and how it is written and read.
pub fn postgres_model(namespace: &Namespace) -> Model {
    let summary = "Five tables, named after the namespace, in the first schema of the search \
        path. Each event records the transaction that added it, so a server learns exactly which \
        games have changed by comparing two snapshots, with no clock and no extra write.";
    Model { title: "PostgreSQL", summary, shell: "`psql`", ..model(Dialect::Postgres, namespace) }
}

/// What the store holds in SQLite, and how it is written and read.
pub fn sqlite_model(namespace: &Namespace) -> Model {
    let summary = "Five strict tables, named after the namespace, in one file with a write-ahead \
        log. SQLite commits one writer at a time, so a counter on the events tells a server \
        exactly which games have changed.";
    Model {
        title: "SQLite",
        summary,
        shell: "`sqlite3 checkmate.db`",
        ..model(Dialect::Sqlite, namespace)
    }
}

fn model(dialect: Dialect, namespace: &Namespace) -> Model {
    let tables = Tables::new(dialect, namespace);
    let (writers, events) = (tables.name(writers::Entity), tables.name(events::Entity));
    let entities = tables.described().into();
    let links = vec![Link::new(&tables.name(games::Entity), "||--|{", &events, "logs")];
    let steps = steps(|step| tables.statements(step).iter().map(|sql| wrapped(sql)).collect());
    let queries = vec![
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
    let (setup, event) = (SetupRecord::default(), EventRecord::default());
    let entry = CatalogueEntry::new("id", 0, &setup);
    let of_player = Section { player: Some(String::new()), ..Section::default() };
    let operations = [
        (purpose::SAVE, Some(tables.save())),
        (purpose::SAVED, Some(tables.saved(""))),
        ("Read the statistics.", Some(tables.totals())),
        ("Read a range of days.", Some(tables.days("", ""))),
        (
            "Create a game, in one transaction with its first event.",
            Some(tables.create_games([(0, &setup, entry.clone())])),
        ),
        (purpose::APPEND, Some(tables.append("", Some(EventId { sequence: 0, token: 0 }), &event))),
        (purpose::READ, Some(tables.read_events("", 0))),
        ("Read its setup, when reading from the start.", Some(tables.read_setup(""))),
        ("Find where the feed stands.", Some(tables.feed_position())),
        ("List the games that changed between two such places.", Some(tables.changes("", ""))),
        ("List idle games, for retention.", Some(tables.idle_games(0, 1))),
        (
            "Lock a game, in one transaction with its deletion.",
            dialect.pick(Some(tables.lock_game("")), None),
        ),
        ("Delete a game and its events, if it is still idle.", Some(tables.delete_if_idle("", 0))),
        (
            "Find the newest games. An event is one more condition.",
            Some(tables.find(&Section::default(), "", 1)),
        ),
        ("Find a player's.", Some(tables.find(&of_player, "", 1))),
        (
            "List the games from format 1 that are not yet in the catalogue.",
            Some(tables.uncatalogued()),
        ),
        ("Enter one of them.", Some(tables.enter(entry))),
        ("Export a page of games. Writers are read likewise.", Some(tables.games_after(""))),
        ("Export their events.", Some(tables.events_between("", ""))),
        (
            "Import events, many rows at a time, in one transaction with their games.",
            Some(tables.add_events(1)),
        ),
        (purpose::SET_MARK, Some(tables.set_mark(MarkList::Latest, "", 0))),
        (purpose::MARKS, Some(tables.marks_after(MarkList::Deletions, ""))),
    ];
    let operations = operations
        .into_iter()
        .filter_map(|(purpose, statement)| Some(Statement::new(purpose, wrapped(&statement?.sql))))
        .collect();
    Model {
        title: "",
        summary: "",
        language: "sql",
        shell: "",
        entities,
        links,
        steps,
        operations,
        queries,
    }
}

/// A statement for reading: no name here needs its quotes.
fn wrapped(sql: &str) -> String {
    let mut text = sql
        .replace('"', "")
        .replace("COLLATE C", r#"COLLATE "C""#)
        .replace("  ", " ")
        .replace(" ( ", " (\n  ");
    for clause in ["SELECT", "FROM", "WHERE", "VALUES", "ORDER BY", "ON CONFLICT", "OR (", "UNION"]
    {
        text = text.replace(&format!(" {clause}"), &format!("\n{clause}"));
    }
    text.lines().map(|line| list(line.split(", "))).collect::<Vec<_>>().join("\n")
}
