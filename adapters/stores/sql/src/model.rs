//! The store's pages in the manual.

use checkmate_ports::outbound::catalogue::Section;
use checkmate_ports::outbound::game_log::{EventId, EventRecord, SetupRecord};
use checkmate_ports::outbound::marks::MarkList;
use checkmate_store_kit::Namespace;
use checkmate_store_kit::catalogue::CatalogueEntry;
use checkmate_store_kit::format;
use checkmate_store_kit::model::{
    Link, Model, PASSWORD, Schema, Statement, Topic, ended, list, purpose, statistics_queries,
    steps,
};

use crate::schema::{Dialect, Tables};

/// What the store holds in PostgreSQL, and how it is written and read.
pub fn postgres_model(namespace: &Namespace) -> Model {
    let summary = "Six tables, named after the namespace, in the first schema of the search path.";
    Model { title: "PostgreSQL", summary, shell: "`psql`", ..model(Dialect::Postgres, namespace) }
}

/// What the store holds in SQLite, and how it is written and read.
pub fn sqlite_model(namespace: &Namespace) -> Model {
    let summary =
        "Six strict tables, named after the namespace, in one file with a write-ahead log.";
    let shell = "`sqlite3 checkmate.db`";
    Model { title: "SQLite", summary, shell, ..model(Dialect::Sqlite, namespace) }
}

fn model(dialect: Dialect, namespace: &Namespace) -> Model {
    let tables = Tables::new(dialect, namespace);
    let [formats, writers, totals, games, events, marks] = tables.described();
    let rights = [
        ("SELECT, UPDATE", vec![&formats]),
        ("SELECT, INSERT, UPDATE", vec![&writers, &totals, &marks]),
        ("SELECT, INSERT, UPDATE, DELETE", vec![&games]),
        ("SELECT, INSERT", vec![&events]),
    ];
    let grants = rights.map(|(rights, tables)| {
        format!(
            "GRANT {rights} ON {}\nTO {namespace}_server",
            list(tables.iter().map(|it| &it.name))
        )
    });
    let role = format!("CREATE ROLE {namespace}_server LOGIN PASSWORD '{PASSWORD}'");
    let rows = list(format::CURRENT.map(|(data, version)| format!("('{data}', {version})")));
    let schema = Schema {
        steps: steps(|step| tables.statements(step).iter().map(|sql| wrapped(sql)).collect()),
        records: ended([format!("INSERT INTO {} (data, version) VALUES {rows}", formats.name)]),
        formats,
        rights: dialect.pick(
            "Once the schema is up to date, a server needs only these rights, and `USAGE` on a schema other \
             than `public`. They serve for an import too. `stats`, `games` and an export need only `SELECT`.",
            "SQLite has no accounts. Every process must be able to read and write the file and its folder, \
             where the log's two files are made.",
        ),
        grants: dialect.pick(ended([role].into_iter().chain(grants)), Vec::new()),
    };
    let statistics = Topic {
        summary: "Each writer has a row of totals that only grow, and the queries below sum them all. checkmate \
            reads kept sums instead, so reading costs it the same however many writers there are. Triggers add each \
            change to the row of its day and to that of all time. They leave out a running server's own writer, \
            whose counts then cost one row, and a reader adds those few.",
        links: vec![Link::new(&totals.name, "}|--o{", &writers.name, "sums")],
        queries: statistics_queries(|_, keys| {
            let sums = list(keys.iter().map(|key| format!("sum({key}) AS {key}")));
            format!("SELECT {sums}\nFROM {};", writers.name)
        }),
        entities: vec![writers, totals],
        operations: operations([
            (purpose::SAVE, Some(tables.save())),
            (
                "Mark a writer as running, when its process saves it a second time.",
                Some(tables.start_running("")),
            ),
            ("Raise a running writer's totals.", Some(tables.raise_running())),
            (
                "Put it in the sums when its process ends, with any of earlier days.",
                Some(tables.stop_running("", "")),
            ),
            (purpose::SAVED, Some(tables.saved(""))),
            ("Read the statistics.", Some(tables.totals())),
            ("Read a range of days.", Some(tables.days("", ""))),
            (
                "Prove a write, for `/readyz`, in one transaction with a save of no writers and a mark.",
                Some(tables.touch_totals()),
            ),
        ]),
    };
    let games = Topic {
        summary: dialect.pick(
            "Each event records the transaction that added it, so a server learns exactly which games have \
             changed by comparing two snapshots, with no clock and no extra write.",
            "SQLite commits one writer at a time, so a counter on the events tells a server exactly which \
             games have changed.",
        ),
        links: vec![Link::new(&games.name, "||--|{", &events.name, "logs")],
        queries: vec![Statement::new(
            "Which moves are played most?",
            format!(
                "SELECT uci, count(*) AS played FROM {} WHERE kind = 'moved'\n\
                 GROUP BY uci ORDER BY played DESC LIMIT 10;",
                events.name
            ),
        )],
        entities: vec![games, events, marks],
        operations: game_operations(&tables),
    };
    Model {
        title: "",
        summary: "",
        language: "sql",
        shell: "",
        statistics,
        games,
        schema: Some(schema),
    }
}

fn game_operations(tables: &Tables) -> Vec<Statement> {
    let (setup, event) = (SetupRecord::default(), EventRecord::default());
    let entry = CatalogueEntry::new("id", 0, &setup);
    let of_player = Section { player: Some(String::new()), ..Section::default() };
    operations([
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
            tables.dialect.pick(Some(tables.lock_game("")), None),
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
        (
            "List games by the time of their creation, after an upgrade from format 2.",
            Some(tables.created_between(0, 0, 1)),
        ),
        (purpose::KEYS, Some(tables.keys(&[String::new()]))),
        ("Enter a game of either format.", Some(tables.enter(entry))),
        ("Record how far that has come.", Some(tables.raise_marker("", 0))),
        ("Export a page of games. Writers are read likewise.", Some(tables.games_after(""))),
        ("Export their events.", Some(tables.events_between("", ""))),
        (
            "Import events, many rows at a time, in one transaction with their games.",
            Some(tables.add_events(1)),
        ),
        (purpose::SET_MARK, Some(tables.set_mark(MarkList::Latest, "", 0))),
        (purpose::MARKS, Some(tables.marks_after(MarkList::Deletions, ""))),
    ])
}

fn operations<const N: usize>(
    all: [(&'static str, Option<sea_orm::Statement>); N],
) -> Vec<Statement> {
    let shown = |(purpose, run): (_, Option<sea_orm::Statement>)| {
        Some(Statement::new(purpose, wrapped(&run?.sql)))
    };
    all.into_iter().filter_map(shown).collect()
}

/// A statement for reading: no name here needs its quotes.
fn wrapped(sql: &str) -> String {
    let mut text = sql
        .replace('"', "")
        .replace("COLLATE C", r#"COLLATE "C""#)
        .replace(",\n  ", ", ")
        .replace("  ", " ")
        .replace(" ( ", " (\n  ");
    for clause in ["SELECT", "FROM", "WHERE", "VALUES", "ORDER BY", "ON CONFLICT", "OR (", "UNION"]
    {
        text = text.replace(&format!(" {clause}"), &format!("\n{clause}"));
    }
    for words in ["DELETE FROM", "DISTINCT FROM", "search_path FROM"] {
        text = text.replace(&words.replace(' ', "\n"), words);
    }
    // A line does not end between the two arguments of a function.
    let text = text.replace(", excluded.", ",excluded.");
    text.lines().map(|line| list(line.split(", "))).collect::<Vec<_>>().join("\n")
}
