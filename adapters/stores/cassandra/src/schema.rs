//! The tables, and every statement.

use checkmate_store_kit::Namespace;
use checkmate_store_kit::backup::PAGE;
use checkmate_store_kit::codec::{EVENT, GAME, Kind, LISTING, SETUP};
use checkmate_store_kit::format::{CATALOGUED_MS, REKEYED_MS, Step, UPGRADED_MS};
use checkmate_store_kit::model::{Entity, IndexKind, each_counter, list, marks, writers};

/// How long the feed remembers a change.
pub(crate) const FEED_MINUTES: i64 = 10;

macro_rules! statements {
    ($($name:ident),* $(,)?) => {
        /// Each statement, as text or prepared.
        pub(crate) struct Statements<T> {
            $(pub(crate) $name: T,)*
        }

        impl<T> Statements<T> {
            pub(crate) fn map<U>(self, change: impl Fn(T) -> U) -> Statements<U> {
                Statements { $($name: change(self.$name),)* }
            }

            pub(crate) fn all(&self) -> Vec<&T> {
                vec![$(&self.$name,)*]
            }
        }
    };
}

statements! {
    read_formats, add_format, raise_format,
    raise_writer, written, raise_summed, summed, raise_day, days, all_writers,
    summary, first_summary, replace_summary,
    create_game, append, add_event, announce, read_events, read_setup, changes,
    changed_between, delete, all_games,
    enter, leave, leave_if_old, find,
    set_mark, mark, marks_after,
}

pub(crate) struct Cql {
    pub(crate) keyspace: String,
    /// The formats, the writers, the games, the feed, the catalogue, the marks, the totals, the days'
    /// totals, and what is summed.
    pub(crate) tables: [Entity; 9],
    pub(crate) statements: Statements<String>,
}

impl Cql {
    pub(crate) fn new(keyspace: &str, namespace: &Namespace) -> Self {
        let tables = tables(namespace);
        let [formats, writers, games, feed, catalogue, marks, totals, days, summed] =
            tables.each_ref().map(|table| format!("{keyspace}.{}", table.name));
        let event = list(EVENT.iter().map(|column| format!("{} = ?", column.name)));
        let setup = list(GAME.iter().map(|column| format!("{} = ?", column.name)));
        let (counts, set_counts) =
            (each_counter(str::to_owned), each_counter(|key| format!("{key} = ?")));
        let append = format!("UPDATE {games} SET length = ?, last_ms = ?,\n  {event}");
        let statements = Statements {
            add_format: format!(
                "INSERT INTO {formats} (data, version) VALUES (?, ?) IF NOT EXISTS"
            ),
            raise_format: format!("UPDATE {formats} SET version = ? WHERE data = ? IF version < ?"),
            raise_writer: format!(
                "UPDATE {writers} USING TIMESTAMP ? SET\n  {set_counts}\nWHERE bucket = ? AND writer = ?"
            ),
            written: format!("SELECT\n  {counts}\nFROM {writers} WHERE bucket = ? AND writer = ?"),
            set_mark: format!("UPDATE {marks} SET at_ms = ? WHERE list = ? AND name = ?"),
            mark: format!("SELECT at_ms FROM {marks} WHERE list = ? AND name = ?"),
            marks_after: format!(
                "SELECT name, at_ms FROM {marks} WHERE list = ? AND name > ? LIMIT {PAGE}"
            ),
            raise_summed: format!(
                "UPDATE {summed} USING TIMESTAMP ? SET\n  {set_counts},\n  bucket = ?\nWHERE writer = ?"
            ),
            summed: format!("SELECT bucket, writer,\n  {counts}\nFROM {summed} WHERE writer IN ?"),
            raise_day: format!(
                "UPDATE {days} USING TIMESTAMP ? SET\n  {set_counts}\nWHERE period = 'days' AND day = ?"
            ),
            days: format!(
                "SELECT day,\n  {counts}\nFROM {days} WHERE period = 'days' AND day >= ? AND day <= ?"
            ),
            summary: format!(
                "SELECT running, latest, days, version,\n  {counts}\nFROM {totals} WHERE period = 'all'"
            ),
            first_summary: format!(
                "INSERT INTO {totals} (period, running, latest, days, version)\nVALUES ('all', '', '', '', 0) IF NOT EXISTS"
            ),
            replace_summary: format!(
                "UPDATE {totals} SET running = ?, latest = ?, days = ?, version = ?,\n  {set_counts}\nWHERE period = 'all' IF version = ?"
            ),
            all_writers: format!("SELECT bucket, writer,\n  {counts}\nFROM {writers}"),
            all_games: format!("SELECT DISTINCT game FROM {games}"),
            add_event: format!("UPDATE {games} SET\n  {event}\nWHERE game = ? AND sequence = ?"),
            enter: format!("INSERT INTO {catalogue} (section, prefix, entry) VALUES (?, ?, ?)"),
            leave: format!(
                "DELETE FROM {catalogue} WHERE section = ? AND prefix = ? AND entry = ?"
            ),
            leave_if_old: format!(
                "DELETE FROM {catalogue} USING TIMESTAMP ? WHERE section = ? AND prefix = ? AND entry = ?"
            ),
            find: format!(
                "SELECT entry FROM {catalogue} WHERE section = ? AND prefix = ? AND entry < ? LIMIT ?"
            ),
            create_game: format!(
                "{append},\n  {setup}\nWHERE game = ? AND sequence = 0 IF length = null"
            ),
            append: format!(
                "BEGIN BATCH\n{append}\nWHERE game = ? AND sequence = ? IF length = ?;\n\
                 UPDATE {games} SET append_token = ?\n\
                 WHERE game = ? AND sequence = ? IF append_token = ?;\nAPPLY BATCH"
            ),
            announce: format!(
                "UPDATE {feed} SET length = ? WHERE minute = ? AND at_ms = ? AND game = ?"
            ),
            read_events: format!(
                "SELECT {}\nFROM {games} WHERE game = ? AND sequence >= ?",
                list(EVENT.iter().map(|column| column.name)),
            ),
            read_setup: format!(
                "SELECT {}, at_ms\nFROM {games} WHERE game = ? LIMIT 1",
                list(GAME.iter().map(|column| column.name)),
            ),
            changes: format!("SELECT game, length FROM {feed} WHERE minute = ? AND at_ms >= ?"),
            changed_between: format!(
                "SELECT game FROM {games} WHERE last_ms >= ? AND last_ms < ? PER PARTITION LIMIT 1 LIMIT ?"
            ),
            delete: format!(
                "BEGIN BATCH\n  DELETE length FROM {games} WHERE game = ? IF last_ms < ?;\n  \
                 DELETE FROM {games} WHERE game = ?;\nAPPLY BATCH"
            ),
            read_formats: format!(
                "SELECT data, version FROM {formats} WHERE data IN ('statistics', 'games', '{UPGRADED_MS}', '{CATALOGUED_MS}', '{REKEYED_MS}')"
            ),
        };
        Self { keyspace: keyspace.into(), tables, statements }
    }

    /// Leaves out the columns that came later, which follow the others and may be absent.
    pub(crate) fn read_setups_of_format_1(&mut self) {
        let (columns, games) = (list(SETUP.iter().map(|it| it.name)), &self.tables[2].name);
        self.statements.read_setup =
            format!("SELECT {columns} FROM {}.{games} WHERE game = ? LIMIT 1", self.keyspace);
    }

    pub(crate) fn create_keyspace(&self, replicas: usize) -> String {
        format!(
            "CREATE KEYSPACE IF NOT EXISTS {}\n\
             WITH replication = {{'class': 'NetworkTopologyStrategy', 'replication_factor': {replicas}}}",
            self.keyspace
        )
    }

    /// The statements of one step.
    pub(crate) fn schema(&self, step: Step) -> Vec<String> {
        let mut statements = Vec::new();
        for table in &self.tables {
            let name = format!("{}.{}", self.keyspace, table.name);
            let columns = table.fields_of(step).map(|it| format!("{} {}", it.name, it.type_name));
            let columns = columns.collect::<Vec<_>>().join(",\n  ");
            if !table.is_created_in(step) && !columns.is_empty() {
                statements.push(format!("ALTER TABLE {name} ADD IF NOT EXISTS (\n  {columns}\n)"));
            }
            for index in table.indexes_of(step) {
                let fields = index.fields.join(", ");
                if index.kind != IndexKind::Primary {
                    let index = format!("{}_idle", table.name);
                    statements.push(format!(
                        "CREATE INDEX IF NOT EXISTS {index} ON {name} ({fields}) USING 'sai'"
                    ));
                    continue;
                }
                let (key, options) = match table.name.rsplit('_').next() {
                    Some("feed") => (fields, expiry()),
                    Some("catalogue") => (
                        "(section, prefix), entry".into(),
                        "\n  AND CLUSTERING ORDER BY (entry DESC)".into(),
                    ),
                    _ => (fields, String::new()),
                };
                statements.push(format!(
                    "CREATE TABLE IF NOT EXISTS {name} (\n  {columns},\n  PRIMARY KEY ({key})\n) WITH ID = {}{options}",
                    table_id(&name),
                ));
            }
        }
        statements.extend((step == Step::Sums).then(|| self.statements.first_summary.clone()));
        statements
    }
}

/// Whole files of the feed expire together, and are dropped without being compacted.
fn expiry() -> String {
    let seconds = FEED_MINUTES * 60;
    format!(
        "\n  AND default_time_to_live = {seconds} AND gc_grace_seconds = {seconds}\n  \
         AND compaction = {{'class': 'TimeWindowCompactionStrategy',\n    \
         'compaction_window_unit': 'MINUTES', 'compaction_window_size': {FEED_MINUTES}}}"
    )
}

/// Two nodes that create a table at once would each give it a random id, and then disagree for
/// ever. So the id is the name's FNV-1a hash.
fn table_id(name: &str) -> String {
    let mix = |hash: u128, byte| (hash ^ u128::from(byte)).wrapping_mul((1 << 88) + 0x13b);
    let id = format!("{:032x}", name.bytes().fold(0x6c62272e07bb014262b821756295c58d, mix));
    [&id[..8], &id[8..12], &id[12..16], &id[16..20], &id[20..]].join("-")
}

fn tables(namespace: &Namespace) -> [Entity; 9] {
    let type_name = |kind| if kind == Kind::Text { "text" } else { "bigint" };
    let once = |kind| if kind == Kind::Text { "text static" } else { "bigint static" };
    let table = |name, meaning| Entity::new("table", format!("{namespace}_{name}"), meaning);
    [
        table("formats", "The format version of each kind of data.")
            .formats("data", type_name)
            .index(IndexKind::Primary, &["data"], "One row for each."),
        table("writers", writers::MEANING)
            .field("bucket", "bigint", "Its day in UTC, such as 20261225, or 0 if it ran before days were kept.")
            .field("writer", "text", writers::ID)
            .sparse_counters("bigint")
            .index(IndexKind::Primary, &["bucket", "writer"], "A partition for each day."),
        table("games", "A partition for each game, a row for each event, and the setup in static columns.")
            .field("game", "text", "The game's id.")
            .field("sequence", "bigint", "The event's place in the log, from 0.")
            .columns(EVENT, type_name)
            .field("length", "bigint static", "The number of events, on which an append is conditional.")
            .field("last_ms", "bigint static", "The time of the last event, in milliseconds since 1970.")
            .columns(SETUP, once)
            .index(IndexKind::Primary, &["game", "sequence"], "Keeps a game's events together, in order.")
            .index(IndexKind::Lookup, &["last_ms"], "Finds idle games, for retention.")
            .since(Step::Catalogue)
            .columns(LISTING, once),
        table("feed", "The latest appends to any game. Rows expire by themselves.")
            .field("minute", "bigint", "Minutes since 1970.")
            .field("at_ms", "bigint", "When the row was sent, by the sender's clock.")
            .field("game", "text", "The game's id.")
            .field("length", "bigint", "The length that its log reached.")
            .index(IndexKind::Primary, &["minute", "at_ms", "game"], "A partition for each minute, in order of time."),
        table("catalogue", "For each section, a tree of time with three levels, so that no partition outgrows its period and a page skips few tombstones. The partition key is `section` and `prefix`.")
            .since(Step::Catalogue)
            .field("section", "text", "The games that one search finds, such as `listed,over,player=ann`. A game is in up to six.")
            .field("prefix", "text", "The first 0, 4 or 8 digits of a time in milliseconds: all time, 11 days, or 100 seconds.")
            .field("entry", "text", "The next longer prefix. Under the longest, a game's time of creation in 13 digits, and then its id.")
            .index(IndexKind::Primary, &["section", "prefix", "entry"], "Newest first."),
        table("marks", marks::MEANING)
            .marks(type_name)
            .index(IndexKind::Primary, &["list", "name"], "A partition for each list."),
        table("totals", "One row, with the sum over all writers as far as they have been summed.")
            .since(Step::Sums)
            .field("period", "text", "`all`.")
            .summary(type_name)
            .index(IndexKind::Primary, &["period"], "Only conditional writes change it."),
        table("day_totals", "The same sum for each day.")
            .since(Step::Sums)
            .field("period", "text", "`days`.")
            .field("day", "bigint", "Such as 20261225.")
            .sparse_counters("bigint")
            .index(IndexKind::Primary, &["period", "day"], "One partition, in order of time."),
        table("summed", "What has been summed of each writer.")
            .since(Step::Sums)
            .field("writer", "text", writers::ID)
            .field("bucket", "bigint", "The day on which it was first saved.")
            .sparse_counters("bigint")
            .index(IndexKind::Primary, &["writer"], "Finds a request that is repeated on another day."),
    ]
}
