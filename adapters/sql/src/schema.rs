//! The tables, and every statement, in both dialects.

use checkmate_store_kit::Namespace;
use checkmate_store_kit::codec::{EVENT, Kind, SETUP};
use checkmate_store_kit::model::{Entity, IndexKind, each_counter, list};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Postgres,
    Sqlite,
}

impl Dialect {
    pub(crate) fn pick<T>(self, postgres: T, sqlite: T) -> T {
        if self == Self::Postgres { postgres } else { sqlite }
    }
}

pub(crate) struct Sql {
    pub(crate) formats: Entity,
    pub(crate) writers: Entity,
    pub(crate) games: Entity,
    pub(crate) events: Entity,
    pub(crate) lock_schema: Option<String>,
    pub(crate) find_formats: String,
    pub(crate) read_formats: String,
    pub(crate) record_format: String,
    pub(crate) save: String,
    pub(crate) totals: String,
    pub(crate) create_game: String,
    pub(crate) append: String,
    pub(crate) stored_token: String,
    pub(crate) read_events: String,
    pub(crate) read_setup: String,
    pub(crate) feed_position: String,
    pub(crate) changes: String,
    pub(crate) idle_games: String,
    pub(crate) delete: String,
    dialect: Dialect,
}

impl Sql {
    pub(crate) fn new(dialect: Dialect, namespace: &Namespace) -> Self {
        let [formats, writers, games, events] = tables(dialect, namespace);
        let (f, w, g, e) = (&formats.name, &writers.name, &games.name, &events.name);
        let greatest = dialect.pick("greatest", "max");
        let event_columns = list(EVENT.iter().map(|column| column.name));
        let setup_columns = list(SETUP.iter().map(|column| column.name));
        let marks = |count: usize| list((1..=count).map(|number| format!("${number}")));
        let unseen = dialect.pick(
            "change >= pg_snapshot_xmax($1::pg_snapshot) AND change < pg_snapshot_xmax($2::pg_snapshot)\n  \
             OR change = ANY (ARRAY(SELECT pg_snapshot_xip($1::pg_snapshot)))",
            "change > CAST($1 AS integer) AND change <= CAST($2 AS integer)",
        );
        Self {
            // SQLite's immediate transaction is a lock already.
            lock_schema: dialect
                .pick(Some(format!("SELECT pg_advisory_xact_lock(hashtext('{f}'))")), None),
            find_formats: dialect.pick(
                format!("SELECT 1 FROM pg_tables WHERE tablename = '{f}' AND schemaname = ANY (current_schemas(false))"),
                format!("SELECT 1 FROM sqlite_schema WHERE name = '{f}'"),
            ),
            read_formats: format!("SELECT data, version FROM {f}"),
            record_format: format!("INSERT INTO {f} VALUES ($1, $2) ON CONFLICT DO NOTHING"),
            save: format!(
                "INSERT INTO {w} AS saved (writer,\n  {})\nVALUES ({})\nON CONFLICT (writer) DO UPDATE SET\n  {}",
                each_counter(str::to_owned),
                marks(writers.fields.len()),
                each_counter(|key| format!("{key} = {greatest}(saved.{key}, excluded.{key})")),
            ),
            totals: format!(
                "SELECT {}\nFROM {w}",
                each_counter(|key| format!("CAST(sum({key}) AS bigint) AS {key}")),
            ),
            create_game: format!(
                "INSERT INTO {g} (id, created_ms,\n  {setup_columns})\nVALUES ({})\nON CONFLICT DO NOTHING",
                marks(games.fields.len()),
            ),
            append: format!(
                "INSERT INTO {e} (game, sequence,\n  {event_columns})\nSELECT {}\n\
                 WHERE $2 = 0 OR EXISTS (SELECT 1 FROM {e} WHERE game = $1 AND sequence = $2 - 1)\n\
                 ON CONFLICT DO NOTHING",
                marks(2 + EVENT.len()),
            ),
            stored_token: format!("SELECT append_token FROM {e} WHERE game = $1 AND sequence = $2"),
            read_events: format!(
                "SELECT {event_columns}\nFROM {e} WHERE game = $1 AND sequence >= $2 ORDER BY sequence"
            ),
            read_setup: format!("SELECT {setup_columns}\nFROM {g} WHERE id = $1"),
            feed_position: dialect.pick(
                "SELECT pg_current_snapshot()::text AS place".into(),
                format!("SELECT CAST(coalesce(max(seq), 0) AS text) AS place FROM sqlite_sequence\nWHERE name = '{e}'"),
            ),
            changes: format!("SELECT game, sequence + 1 AS length FROM {e}\nWHERE {unseen}"),
            idle_games: format!(
                "SELECT id FROM {g} WHERE created_ms < $1\n  \
                 AND (SELECT at_ms FROM {e} WHERE game = id ORDER BY sequence DESC LIMIT 1) < $1\nLIMIT $2"
            ),
            delete: format!("DELETE FROM {g} WHERE id = $1"),
            formats,
            writers,
            games,
            events,
            dialect,
        }
    }

    pub(crate) fn tables(&self) -> [&Entity; 4] {
        [&self.formats, &self.writers, &self.games, &self.events]
    }

    /// The statements that create whatever is missing.
    pub(crate) fn schema(&self) -> Vec<String> {
        self.tables().into_iter().flat_map(|table| self.create(table)).collect()
    }

    fn create(&self, table: &Entity) -> Vec<String> {
        let mut lines = Vec::new();
        for field in &table.fields {
            let null = if field.required { " NOT NULL" } else { "" };
            let extra = match field.name.as_str() {
                "game" => format!(" REFERENCES {} ON DELETE CASCADE", self.games.name),
                "change" => self
                    .dialect
                    .pick(" DEFAULT pg_current_xact_id()", " PRIMARY KEY AUTOINCREMENT")
                    .into(),
                _ => String::new(),
            };
            lines.push(format!("{} {}{null}{extra}", field.name, field.type_name));
        }
        let mut indexes = Vec::new();
        for index in &table.indexes {
            let fields = index.fields.join(", ");
            match index.kind {
                // AUTOINCREMENT can only be declared on the column.
                IndexKind::Primary if fields == "change" => {}
                IndexKind::Primary => lines.push(format!("PRIMARY KEY ({fields})")),
                IndexKind::Unique => lines.push(format!("UNIQUE ({fields})")),
                IndexKind::Lookup => indexes.push(format!(
                    "CREATE INDEX IF NOT EXISTS {} ON {} ({fields})",
                    table.index_name(index),
                    table.name
                )),
            }
        }
        let (lines, strict) = (lines.join(",\n  "), self.dialect.pick("", " STRICT"));
        let table = format!("CREATE TABLE IF NOT EXISTS {} (\n  {lines}\n){strict}", table.name);
        [table].into_iter().chain(indexes).collect()
    }
}

fn tables(dialect: Dialect, namespace: &Namespace) -> [Entity; 4] {
    let integer = dialect.pick("bigint", "integer");
    let type_name = |kind| if kind == Kind::Text { "text" } else { integer };
    let table = |name, meaning| Entity::new("table", format!("{namespace}_{name}"), meaning);
    [
        table("formats", "The format version of each kind of data.")
            .formats("data", type_name)
            .index(IndexKind::Primary, &["data"], "One row for each."),
        table("writers", "A row of running totals for each process that has judged a board.")
            .field("writer", "text", "Names one run of one process.")
            .counters(integer)
            .index(IndexKind::Primary, &["writer"], "Turns a repeated insert into an update."),
        table("games", "How each game was set up. A row never changes.")
            .field("id", "text", "The game's id.")
            .field("created_ms", integer, "When it was created, in milliseconds since 1970.")
            .columns(SETUP, type_name)
            .index(IndexKind::Primary, &["id"], "Finds a game.")
            .index(IndexKind::Lookup, &["created_ms"], "Keeps retention away from recent games."),
        table("events", "Every game's log. Rows are only ever added, or deleted with their game.")
            .field("game", "text", "The game's id.")
            .field("sequence", integer, "The event's place in the log, from 0.")
            .columns(EVENT, type_name)
            .field(
                "change",
                dialect.pick("xid8", "integer"),
                dialect.pick("The transaction that added it.", "Counts the events of all games."),
            )
            .index(
                dialect.pick(IndexKind::Primary, IndexKind::Unique),
                &["game", "sequence"],
                "Lets one of two racing appends win.",
            )
            .index(
                dialect.pick(IndexKind::Lookup, IndexKind::Primary),
                &["change"],
                "The feed of changed games.",
            ),
    ]
}
