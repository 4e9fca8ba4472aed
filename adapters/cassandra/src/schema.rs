//! The tables, and every statement.

use checkmate_store_kit::Namespace;
use checkmate_store_kit::codec::{EVENT, Kind, SETUP};
use checkmate_store_kit::model::{Entity, IndexKind, each_counter, list};

/// How long the feed remembers a change.
pub(crate) const FEED_MINUTES: i64 = 10;

/// Each statement, as text or prepared.
pub(crate) struct Statements<T> {
    pub(crate) save: T,
    pub(crate) totals: T,
    pub(crate) create_game: T,
    pub(crate) append: T,
    pub(crate) append_after: T,
    pub(crate) announce: T,
    pub(crate) read_events: T,
    pub(crate) read_setup: T,
    pub(crate) changes: T,
    pub(crate) idle_games: T,
    pub(crate) delete: T,
    pub(crate) read_formats: T,
}

pub(crate) struct Cql {
    pub(crate) keyspace: String,
    /// The formats, the writers, the games and the feed.
    pub(crate) tables: [Entity; 4],
    pub(crate) record_format: String,
    pub(crate) statements: Statements<String>,
}

impl Cql {
    pub(crate) fn new(keyspace: &str, namespace: &Namespace) -> Self {
        let tables = tables(namespace);
        let [formats, writers, games, feed] =
            tables.each_ref().map(|table| format!("{keyspace}.{}", table.name));
        let event = list(EVENT.iter().map(|column| format!("{} = ?", column.name)));
        let setup = list(SETUP.iter().map(|column| format!("{} = ?", column.name)));
        let append = format!("UPDATE {games} SET length = ?, last_ms = ?,\n  {event}");
        let statements = Statements {
            save: format!(
                "UPDATE {writers} USING TIMESTAMP ? SET\n  {}\nWHERE bucket = 0 AND writer = ?",
                each_counter(|key| format!("{key} = ?")),
            ),
            totals: format!(
                "SELECT {}\nFROM {writers} WHERE bucket = 0",
                each_counter(|key| format!("sum({key})")),
            ),
            create_game: format!(
                "{append},\n  {setup}\nWHERE game = ? AND sequence = 0 IF length = null"
            ),
            append: format!("{append}\nWHERE game = ? AND sequence = ? IF length = ?"),
            append_after: format!(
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
                "SELECT {}\nFROM {games} WHERE game = ? LIMIT 1",
                list(SETUP.iter().map(|column| column.name)),
            ),
            changes: format!("SELECT game, length FROM {feed} WHERE minute = ? AND at_ms >= ?"),
            idle_games: format!(
                "SELECT game FROM {games} WHERE last_ms < ? PER PARTITION LIMIT 1 LIMIT ?"
            ),
            delete: format!(
                "BEGIN BATCH\n  DELETE length FROM {games} WHERE game = ? IF last_ms < ?;\n  \
                 DELETE FROM {games} WHERE game = ?;\nAPPLY BATCH"
            ),
            read_formats: format!(
                "SELECT data, version FROM {formats} WHERE data IN ('statistics', 'games')"
            ),
        };
        let record_format =
            format!("INSERT INTO {formats} (data, version) VALUES (?, ?) IF NOT EXISTS");
        Self { keyspace: keyspace.into(), tables, record_format, statements }
    }

    pub(crate) fn create_keyspace(&self, replicas: usize) -> String {
        format!(
            "CREATE KEYSPACE IF NOT EXISTS {}\n\
             WITH replication = {{'class': 'NetworkTopologyStrategy', 'replication_factor': {replicas}}}",
            self.keyspace
        )
    }

    /// The statements that create whatever is missing in the keyspace.
    pub(crate) fn schema(&self) -> Vec<String> {
        let mut statements = Vec::new();
        for table in &self.tables {
            let name = format!("{}.{}", self.keyspace, table.name);
            let columns =
                table.fields.iter().map(|field| format!("{} {}", field.name, field.type_name));
            let columns = columns.collect::<Vec<_>>().join(",\n  ");
            for index in &table.indexes {
                let fields = index.fields.join(", ");
                statements.push(if index.kind == IndexKind::Primary {
                    format!(
                        "CREATE TABLE IF NOT EXISTS {name} (\n  {columns},\n  PRIMARY KEY ({fields})\n) WITH ID = {}{}",
                        table_id(&name),
                        if table.name.ends_with("_feed") { expiry() } else { String::new() },
                    )
                } else {
                    let index = format!("{}_idle", table.name);
                    format!("CREATE INDEX IF NOT EXISTS {index} ON {name} ({fields}) USING 'sai'")
                });
            }
        }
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

fn tables(namespace: &Namespace) -> [Entity; 4] {
    let type_name = |kind| if kind == Kind::Text { "text" } else { "bigint" };
    let once = |kind| if kind == Kind::Text { "text static" } else { "bigint static" };
    let table = |name, meaning| Entity::new("table", format!("{namespace}_{name}"), meaning);
    [
        table("formats", "The format version of each kind of data.")
            .formats("data", type_name)
            .index(IndexKind::Primary, &["data"], "One row for each."),
        table("writers", "The running totals of each process that has judged a board. A count of zero is left unset.")
            .field("bucket", "bigint", "Always 0.")
            .field("writer", "text", "Names one run of one process.")
            .sparse_counters("bigint")
            .index(IndexKind::Primary, &["bucket", "writer"], "One partition, so the sum is one read."),
        table("games", "A partition for each game, a row for each event, and the setup in static columns.")
            .field("game", "text", "The game's id.")
            .field("sequence", "bigint", "The event's place in the log, from 0.")
            .columns(EVENT, type_name)
            .field("length", "bigint static", "The number of events, on which an append is conditional.")
            .field("last_ms", "bigint static", "The time of the last event, in milliseconds since 1970.")
            .columns(SETUP, once)
            .index(IndexKind::Primary, &["game", "sequence"], "Keeps a game's events together, in order.")
            .index(IndexKind::Lookup, &["last_ms"], "Finds idle games, for retention."),
        table("feed", "The latest appends to any game. Rows expire by themselves.")
            .field("minute", "bigint", "Minutes since 1970.")
            .field("at_ms", "bigint", "When the row was sent, by the sender's clock.")
            .field("game", "text", "The game's id.")
            .field("length", "bigint", "The length that its log reached.")
            .index(IndexKind::Primary, &["minute", "at_ms", "game"], "A partition for each minute, in order of time."),
    ]
}
