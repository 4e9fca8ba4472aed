//! The labels and relationships, and every statement.

use checkmate_domain::tally::Counter;
use checkmate_ports::outbound::catalogue::Section;
use checkmate_store_kit::Namespace;
use checkmate_store_kit::backup::PAGE;
use checkmate_store_kit::codec::{EVENT, Kind, LISTING, SETUP};
use checkmate_store_kit::format::Step;
use checkmate_store_kit::model::{Entity, IndexKind, list, marks, writers};
use neo4rs::{Query, query};

pub(crate) struct Cypher {
    /// Format, Metric, Counter, Writer, Game, Player, Event, Day and Mark.
    pub(crate) labels: [Entity; 9],
    pub(crate) read_formats: String,
    record_format: String,
    create_counters: String,
    pub(crate) save: String,
    pub(crate) saved: String,
    pub(crate) totals: String,
    pub(crate) days: String,
    pub(crate) create_game: String,
    pub(crate) append: String,
    pub(crate) announce: String,
    pub(crate) read_events: String,
    pub(crate) read_setup: String,
    pub(crate) changes: String,
    pub(crate) changed_between: String,
    pub(crate) delete: String,
    pub(crate) keys: String,
    pub(crate) enter: String,
    pub(crate) writers_after: String,
    pub(crate) games_after: String,
    pub(crate) count_games: String,
    pub(crate) set_mark: String,
    pub(crate) mark: String,
    pub(crate) marks_after: String,
}

impl Cypher {
    pub(crate) fn new(namespace: &Namespace) -> Self {
        let labels = labels(namespace);
        let [format, metric, counter, writer, game, player, event, day, mark] =
            labels.each_ref().map(|label| label.name.clone());
        Self {
            labels,
            read_formats: format!(
                "MATCH (format:{format}) RETURN format.data AS data, format.version AS version"
            ),
            record_format: format!(
                "MERGE (format:{format} {{data: $data}})
SET format.version = CASE WHEN format.version > $version THEN format.version ELSE $version END"
            ),
            create_counters: format!(
                "UNWIND [{}] AS row
MERGE (metric:{metric} {{name: row[0]}})
MERGE (counter:{counter} {{key: row[1]}}) ON CREATE SET counter.total = 0
MERGE (counter)-[:PART_OF]->(metric)",
                list(Counter::ALL.iter().map(|it| format!("['{}', '{}']", it.metric(), it.key()))),
            ),
            save: format!(
                "MATCH (format:{format} {{data: 'statistics'}})
SET format.version = format.version // One lock for all writers, so none can deadlock.
WITH format
CALL {{
  UNWIND $writers AS row
  MERGE (writer:{writer} {{id: row.id}}) ON CREATE SET writer.day = row.day
  WITH row, writer WHERE coalesce(writer.day, '') = coalesce(row.day, '')
  FOREACH (date IN [date IN [row.day] WHERE date IS NOT NULL] | MERGE (:{day} {{day: date}}))
  WITH row, writer
  OPTIONAL MATCH (day:{day} {{day: row.day}})
  UNWIND keys(row.counts) AS key
  MATCH (counter:{counter} {{key: key}})
  MERGE (writer)-[counted:COUNTED]->(counter) ON CREATE SET counted.total = 0
  WITH day, counter, counted, row.counts[key] - counted.total AS growth WHERE growth > 0
  SET counted.total = counted.total + growth
  WITH day, counter, sum(growth) AS growth
  SET counter.total = counter.total + growth
  WITH day, counter, growth WHERE day IS NOT NULL
  MERGE (day)-[sums:SUMS]->(counter)
  SET sums.total = coalesce(sums.total, 0) + growth
}}
RETURN format.version"
            ),
            saved: format!(
                "MATCH (writer:{writer} {{id: $writer}})
RETURN [(writer)-[counted:COUNTED]->(counter) | [counter.key, counted.total]] AS counts"
            ),
            set_mark: format!(
                "MATCH (:{format} {{data: 'games'}})
MERGE (mark:{mark} {{list: $list, name: $name}}) SET mark.at_ms = $at_ms
RETURN true"
            ),
            mark: format!(
                "MATCH (mark:{mark} {{list: $list, name: $name}}) RETURN mark.at_ms AS at_ms"
            ),
            marks_after: format!(
                "MATCH (mark:{mark}) WHERE mark.list = $list AND mark.name > $after
WITH mark ORDER BY mark.list, mark.name LIMIT {PAGE}
RETURN mark.name AS name, mark.at_ms AS at_ms"
            ),
            totals: format!(
                "MATCH (counter:{counter}) RETURN counter.key AS key, counter.total AS total"
            ),
            days: format!(
                "MATCH (day:{day}) WHERE day.day >= $first AND day.day <= $last
RETURN day.day AS day, [(day)-[sums:SUMS]->(counter) | [counter.key, sums.total]] AS counts
ORDER BY day"
            ),
            create_game: format!(
                "MATCH (:{format} {{data: 'games'}})
CREATE (game:{game} {{id: $game, length: size($events), last_event_ms: $at_ms, changed_ms: timestamp()}}),
  (:{player} $white)-[:PLAYS {{seat: 'white'}}]->(game),
  (:{player} $black)-[:PLAYS {{seat: 'black'}}]->(game)
SET game += $setup, game += $entry, game.status = $status
WITH game UNWIND $events AS fields
CREATE (event:{event}) SET event = fields
WITH game, collect(event) AS events
FOREACH (first IN events[..1] | CREATE (game)-[:BEGAN]->(first))
FOREACH (i IN range(1, size(events) - 1) | FOREACH (last IN [events[i - 1]] |
  FOREACH (next IN [events[i]] | CREATE (last)-[:NEXT]->(next))))
RETURN game.length"
            ),
            append: format!(
                "MATCH (game:{game} {{id: $game}})
SET game.changed_ms = timestamp() // Takes the game's lock, before its length is read.
WITH game WHERE game.length = $sequence
MATCH (last:{event} {{game: $game, sequence: $sequence - 1}})
WHERE last.append_token = $follows
CREATE (last)-[:NEXT]->(:{event} $event)
SET game.length = $sequence + 1, game.last_event_ms = $at_ms
FOREACH (result IN [result IN [$event.result] WHERE result IS NOT NULL] | SET game.status = 'over')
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
            changed_between: format!(
                "MATCH (game:{game}) WHERE game.last_event_ms >= $from AND game.last_event_ms < $to
RETURN game.id AS id LIMIT $limit"
            ),
            keys: format!(
                "UNWIND $games AS id MATCH (game:{game} {{id: id}})
UNWIND [game.white_key, game.black_key, game.event_key] AS key
RETURN id, collect(key) AS keys"
            ),
            enter: format!(
                "MATCH (game:{game} {{id: $game}})
SET game += $entry, game.status = CASE game.status WHEN 'over' THEN 'over' ELSE $status END"
            ),
            writers_after: format!(
                "MATCH (writer:{writer}) WHERE writer.id > $after
WITH writer ORDER BY writer.id LIMIT {PAGE}
RETURN writer.id AS id, writer.day AS day,
  [(writer)-[counted:COUNTED]->(counter) | [counter.key, counted.total]] AS counts"
            ),
            games_after: format!(
                "MATCH (game:{game}) WHERE game.id > $after RETURN game.id AS id ORDER BY id LIMIT {PAGE}"
            ),
            count_games: format!("MATCH (game:{game}) RETURN count(game) AS games"),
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

    pub(crate) fn record(&self, name: &str, number: i64) -> Query {
        query(&self.record_format).param("data", name).param("version", number)
    }

    /// Finds the newest games of a section. It sorts by every field of the index, since only then
    /// does the planner read the index backwards and stop at the limit.
    pub(crate) fn find(&self, section: &Section) -> String {
        let newest = |key: Option<(&str, &str)>| {
            let mut conditions = vec!["game.status = $status AND game.listed = $listed".to_owned()];
            conditions.extend(key.map(|(field, value)| format!("game.{field} = {value}")));
            if section.player.is_some() && section.event.is_some() {
                conditions.push("coalesce(game.event_key, '') = $event".into());
            }
            let order = key.map(|(field, _)| format!("game.{field} DESC, ")).unwrap_or_default();
            format!(
                "MATCH (game:{})\nWHERE {} AND game.place < $before
WITH game ORDER BY {order}game.status DESC, game.listed DESC, game.place DESC LIMIT $limit
RETURN game.place AS place",
                self.labels[4].name,
                conditions.join(" AND "),
            )
        };
        match (&section.player, &section.event) {
            (Some(_), _) => {
                let seats = ["white_key", "black_key"].map(|seat| newest(Some((seat, "$player"))));
                format!(
                    "CALL {{\n{}\n}}\nRETURN place ORDER BY place DESC LIMIT $limit",
                    seats.join("\nUNION\n")
                )
            }
            (None, event) => newest(event.as_ref().map(|_| ("event_key", "$event"))),
        }
    }

    /// The statements of one step.
    pub(crate) fn schema(&self, step: Step) -> Vec<String> {
        let indexes =
            self.labels.iter().flat_map(|label| label.indexes_of(step).map(move |i| (label, i)));
        let create = indexes.map(|(label, index)| {
            let fields: Vec<_> = index.fields.iter().map(|field| format!("n.{field}")).collect();
            let (name, label, fields) = (label.index_name(index), &label.name, fields.join(", "));
            if index.kind == IndexKind::Lookup {
                format!("CREATE INDEX {name} IF NOT EXISTS\nFOR (n:{label}) ON ({fields})")
            } else {
                format!("CREATE CONSTRAINT {name} IF NOT EXISTS\nFOR (n:{label}) REQUIRE ({fields}) IS UNIQUE")
            }
        });
        create.chain((step == Step::First).then(|| self.create_counters.clone())).collect()
    }
}

fn labels(namespace: &Namespace) -> [Entity; 9] {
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
        label("Writer", writers::MEANING)
            .field("id", "STRING", writers::ID)
            .index(IndexKind::Unique, &["id"], merged)
            .since(Step::Days)
            .with("day", "STRING", false, writers::DAY),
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
            .index(IndexKind::Lookup, &["last_event_ms"], "Finds idle games, for retention.")
            .since(Step::Catalogue)
            .columns(LISTING, type_name)
            .catalogue("STRING"),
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
        label("Day", "A day that has a writer.")
            .since(Step::Days)
            .field("day", "STRING", "In UTC, such as `2026-12-25`.")
            .index(IndexKind::Unique, &["day"], "Finds a range of days."),
        label("Mark", marks::MEANING).marks(type_name).index(
            IndexKind::Unique,
            &["list", "name"],
            merged,
        ),
    ]
}
