//! The labels and relationships, and every statement.

use checkmate_store_kit::Namespace;
use checkmate_store_kit::codec::{EVENT, Kind, SETUP};
use checkmate_store_kit::model::{Entity, IndexKind};

pub(crate) struct Cypher {
    /// Format, Metric, Counter, Writer, Game, Player and Event.
    pub(crate) labels: [Entity; 7],
    pub(crate) read_formats: String,
    pub(crate) record_format: String,
    pub(crate) create_counters: String,
    pub(crate) save: String,
    pub(crate) totals: String,
    pub(crate) create_game: String,
    pub(crate) append: String,
    pub(crate) announce: String,
    pub(crate) read_events: String,
    pub(crate) read_setup: String,
    pub(crate) changes: String,
    pub(crate) idle_games: String,
    pub(crate) delete: String,
}

impl Cypher {
    pub(crate) fn new(namespace: &Namespace) -> Self {
        let labels = labels(namespace);
        let [format, metric, counter, writer, game, player, event] =
            labels.each_ref().map(|label| label.name.clone());
        Self {
            labels,
            read_formats: format!(
                "MATCH (format:{format}) RETURN format.data AS data, format.version AS version"
            ),
            record_format: format!(
                "MERGE (format:{format} {{data: $data}}) ON CREATE SET format.version = $version"
            ),
            create_counters: format!(
                "UNWIND $counters AS row
MERGE (metric:{metric} {{name: row[0]}})
MERGE (counter:{counter} {{key: row[1]}}) ON CREATE SET counter.total = 0
MERGE (counter)-[:PART_OF]->(metric)"
            ),
            save: format!(
                "MATCH (format:{format} {{data: 'statistics'}})
SET format.version = format.version // One lock for all writers, so none can deadlock.
MERGE (writer:{writer} {{id: $writer}})
WITH writer
CALL {{
  WITH writer
  UNWIND keys($counts) AS key
  MATCH (counter:{counter} {{key: key}})
  MERGE (writer)-[counted:COUNTED]->(counter) ON CREATE SET counted.total = 0
  WITH counter, counted, $counts[key] - counted.total AS growth WHERE growth > 0
  SET counted.total = counted.total + growth, counter.total = counter.total + growth
}}
RETURN writer.id"
            ),
            totals: format!(
                "MATCH (counter:{counter}) RETURN counter.key AS key, counter.total AS total"
            ),
            create_game: format!(
                "MATCH (:{format} {{data: 'games'}})
CREATE (game:{game} {{id: $game, length: 1, last_event_ms: $at_ms, changed_ms: timestamp()}}),
  (game)-[:BEGAN]->(:{event} $event),
  (:{player} $white)-[:PLAYS {{seat: 'white'}}]->(game),
  (:{player} $black)-[:PLAYS {{seat: 'black'}}]->(game)
SET game += $setup
RETURN game.length"
            ),
            append: format!(
                "MATCH (game:{game} {{id: $game}})
SET game.changed_ms = timestamp() // Takes the game's lock, before its length is read.
WITH game WHERE game.length = $sequence
MATCH (last:{event} {{game: $game, sequence: $sequence - 1}})
WHERE $follows IS NULL OR last.append_token = $follows
CREATE (last)-[:NEXT]->(:{event} $event)
SET game.length = $sequence + 1, game.last_event_ms = $at_ms
RETURN game.length"
            ),
            announce: format!(
                "MATCH (game:{game} {{id: $game}}) SET game.changed_ms = timestamp()"
            ),
            read_events: format!(
                "MATCH (event:{event}) WHERE event.game = $game AND event.sequence >= $from
RETURN properties(event) AS event ORDER BY event.sequence"
            ),
            read_setup: format!(
                "MATCH (white)-[:PLAYS {{seat: 'white'}}]->(game:{game} {{id: $game}}),
  (black)-[:PLAYS {{seat: 'black'}}]->(game)
RETURN properties(game) AS setup, properties(white) AS white, properties(black) AS black"
            ),
            changes: format!(
                "MATCH (game:{game}) WHERE game.changed_ms >= $since
WITH collect([game.id, game.length]) AS games
RETURN games, timestamp() AS now"
            ),
            idle_games: format!(
                "MATCH (game:{game}) WHERE game.last_event_ms < $before RETURN game.id AS id LIMIT $limit"
            ),
            delete: format!(
                "MATCH (game:{game} {{id: $game}})
SET game.length = game.length // Takes the game's lock, so that no append slips in.
WITH game WHERE game.last_event_ms < $before
WITH game, [(player)-[:PLAYS]->(game) | player] AS players
MATCH (event:{event}) WHERE event.game = $game AND event.sequence >= 0
WITH game, players, collect(event) AS events
FOREACH (node IN events + players + game | DETACH DELETE node)
RETURN true"
            ),
        }
    }

    /// The statements that create whatever is missing.
    pub(crate) fn schema(&self) -> Vec<String> {
        let indexes =
            self.labels.iter().flat_map(|label| label.indexes.iter().map(move |i| (label, i)));
        let create = indexes.map(|(label, index)| {
            let fields: Vec<_> = index.fields.iter().map(|field| format!("n.{field}")).collect();
            let (name, label, fields) = (label.index_name(index), &label.name, fields.join(", "));
            if index.kind == IndexKind::Lookup {
                format!("CREATE INDEX {name} IF NOT EXISTS\nFOR (n:{label}) ON ({fields})")
            } else {
                format!("CREATE CONSTRAINT {name} IF NOT EXISTS\nFOR (n:{label}) REQUIRE ({fields}) IS UNIQUE")
            }
        });
        create.collect()
    }
}

fn labels(namespace: &Namespace) -> [Entity; 7] {
    let type_name = |kind| if kind == Kind::Text { "STRING" } else { "INTEGER" };
    let label = |name, meaning| Entity::new("label", format!("{namespace}_{name}"), meaning);
    let merged = "Lets racing `MERGE`s make one node.";
    let mut player = label("Player", "Who has one seat of one game.");
    for column in SETUP {
        if let Some(("white", name)) = column.seat() {
            player = player.with(name, type_name(column.kind), column.required, column.meaning);
        }
    }
    [
        label("Format", "The format version of each kind of data.")
            .formats("data", type_name)
            .index(IndexKind::Unique, &["data"], merged),
        label("Metric", "A group of counters.")
            .field("name", "STRING", "Such as `win_distribution` or `conquering_pieces`.")
            .index(IndexKind::Unique, &["name"], merged),
        label("Counter", "One number of the statistics.")
            .field("key", "STRING", "Such as `white`, `queen` or `missing_king`.")
            .field("total", "INTEGER", "The sum of the `COUNTED` relationships that reach it.")
            .index(IndexKind::Unique, &["key"], merged),
        label("Writer", "A process that has judged a board.")
            .field("id", "STRING", "Names one run of one process.")
            .index(IndexKind::Unique, &["id"], merged),
        label("Game", "A game, and how it was set up.")
            .field("id", "STRING", "The game's id.")
            .field("length", "INTEGER", "The number of events, on which an append is conditional.")
            .field(
                "last_event_ms",
                "INTEGER",
                "The time of the last event, in milliseconds since 1970.",
            )
            .field("changed_ms", "INTEGER", "When it was last written, by the database's clock.")
            .columns(SETUP.iter().filter(|column| column.seat().is_none()), type_name)
            .index(IndexKind::Unique, &["id"], "Lets one of two racing creations win.")
            .index(IndexKind::Lookup, &["changed_ms"], "The feed of changed games.")
            .index(IndexKind::Lookup, &["last_event_ms"], "Finds idle games, for retention."),
        player,
        label("Event", "One event of a game's log.")
            .field("game", "STRING", "The game's id.")
            .field("sequence", "INTEGER", "The event's place in the log, from 0.")
            .columns(EVENT, type_name)
            .index(
                IndexKind::Unique,
                &["game", "sequence"],
                "Finds a log's tail without walking it.",
            ),
    ]
}
