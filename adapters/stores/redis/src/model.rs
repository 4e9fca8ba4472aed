//! The store's page in the manual.

use checkmate_store_kit::codec::{EVENT, GAME, Kind};
use checkmate_store_kit::model::{
    Entity, Link, Model, PASSWORD, Schema, Statement, Topic, marks, purpose, statistics_queries,
    writers,
};
use checkmate_store_kit::{Namespace, format};
use deadpool_redis::redis::{Arg, Cmd, Pipeline};

use crate::schema::{
    APPEND, DELETE_IF_IDLE, ENTER, Keys, REMOVE, SAVE, SCAN, SET_MARK, TOUCH, read_hashes,
};

/// Every command that a server sends, or that its scripts run.
const COMMANDS: &str = "ping select unwatch multi exec eval evalsha script|load exists get incr scan \
    unlink hget hgetall hincrby hset xadd xlen xrange xrevrange zadd zcard zrange zrangebyscore zrem \
    zrevrangebylex zscan zscore wait waitaof info config|get";

/// What the store holds, and how it is written and read.
pub fn model(namespace: &Namespace) -> Model {
    let keys = Keys::new(namespace, false);
    let formats = Entity::new("hash", &keys.formats, "The format version of each kind of data.");
    let formats = format::CURRENT.iter().fold(formats, |formats, (data, _)| {
        formats.field(data, "integer", "A release refuses a newer format than it knows.")
    });
    let fields = format::CURRENT.map(|(data, version)| format!("{data} {version}")).join(" ");
    let commands = COMMANDS.replace(' ', " +");
    let schema = Schema {
        formats: formats
            .with(format::UPGRADED_MS, "integer", false, "When the games were upgraded from format 1.")
            .with(format::CATALOGUED_MS, "integer", false, "How far the catalogue has caught up since: the greatest integer once it is complete.")
            .with(format::REKEYED_MS, "integer", false, "How far the games from format 2 have been given new search keys, likewise."),
        steps: Vec::new(),
        records: vec![format!("HSET {} {fields}", keys.formats)],
        rights: "This account of Redis 7.2 or later can do all that checkmate does. Without `info` and \
            `config|get` everything still works, but the server cannot check that Redis keeps what it confirms. \
            On a cluster, write the namespace in braces and add `+cluster|slots +asking +readonly`. With Sentinel, add `+role`.",
        grants: vec![format!("ACL SETUSER {namespace}_server on >{PASSWORD} ~{namespace}:* +{commands}")],
    };
    Model {
        title: "Redis",
        summary: "Keys that start with the namespace, in braces on a cluster. Each write is one script, \
            which Redis runs atomically.",
        language: "lua",
        shell: "`redis-cli`",
        statistics: statistics(&keys),
        games: games(&keys),
        schema: Some(schema),
    }
}

fn statistics(keys: &Keys) -> Topic {
    let (writer, day) = (keys.writer("ID"), keys.day("ID"));
    Topic {
        summary: "Each writer has a hash of totals that only grow. The script that raises them adds the \
            growth to the hash of its day and to that of all time, so reading costs the same however many \
            writers there are. A counter that is still zero has no field.",
        entities: vec![
            Entity::new("hash", &writer, writers::MEANING)
                .with("day", "text", false, writers::DAY)
                .sparse_counters("integer"),
            Entity::new("hash", &keys.totals, "The sum over all writers.")
                .sparse_counters("integer"),
            Entity::new("hash", &day, "The sum over the writers of a day, such as `2026-12-25`.")
                .sparse_counters("integer"),
            Entity::new("zset", &keys.days, "The days that have a writer.")
                .field("member", "text", "The day.")
                .field("score", "integer", "Its digits, such as 20261225."),
        ],
        links: vec![
            Link::new(&keys.totals, "||--o{", &writer, "sums"),
            Link::new(&keys.days, "||--o{", &day, "lists"),
            Link::new(&day, "|o--|{", &writer, "sums"),
        ],
        queries: statistics_queries(|_, fields| {
            format!("HMGET {} {}", keys.totals, fields.join(" "))
        }),
        operations: vec![
            Statement::new(purpose::SAVE, SAVE),
            Statement::new(purpose::SAVED, spell(&read_hashes([writer.clone()]))),
            Statement::new("Read the statistics.", spell(&keys.read_totals())),
            Statement::new(
                "List a range of days, whose hashes are then read.",
                spell(&keys.read_days("FIRST", "LAST")),
            ),
            Statement::new(
                "Prove a write, for `/readyz`, with a save of no writers. It also follows any other write, with `WAIT` if there are replicas, and with `WAITAOF` unless `appendfsync` is `always`.",
                TOUCH,
            ),
        ],
    }
}

fn games(keys: &Keys) -> Topic {
    let game = keys.game("ID");
    let links = vec![
        Link::new(&keys.section("ID"), "}|--|{", &game, "lists"),
        Link::new(&keys.activity, "||--o{", &game, "ranks"),
        Link::new(&keys.feed, "||--o{", &game, "names"),
        Link::new(&keys.appends, "||--||", &keys.feed, "numbers"),
    ];
    let operations = vec![
        Statement::new(
            "Append an event, or a whole imported game, if the log ends with the one that it follows.",
            APPEND,
        ),
        Statement::new(purpose::READ, spell(&keys.read_events("ID", "FIRST", "+"))),
        Statement::new("List changed games, in one transaction.", spell(&keys.changes("FIRST"))),
        Statement::new(
            "List idle games, for retention.",
            spell(&keys.changed_between("-inf", "TIME", "COUNT")),
        ),
        Statement::new("Delete a game, if it is still idle.", DELETE_IF_IDLE),
        Statement::new(
            "Find the newest games of a section.",
            spell(&keys.find("ID", "PLACE", "COUNT")),
        ),
        Statement::new("Enter a game from an earlier format.", ENTER),
        Statement::new("Take out one that it has deleted.", REMOVE),
        Statement::new("List writers or games, for an export.", SCAN),
        Statement::new(purpose::SET_MARK, SET_MARK),
        Statement::new(purpose::MARKS, spell(&keys.read_marks("ID", "FIRST", "LAST"))),
    ];
    let queries = vec![Statement::new(
        "Which games were played last, and when?",
        format!("ZREVRANGE {} 0 9 WITHSCORES", keys.activity),
    )];
    let summary =
        "Each game is a stream of events. Sorted sets find the newest games and the idle ones.";
    Topic { summary, entities: game_entities(keys), links, queries, operations }
}

fn game_entities(keys: &Keys) -> Vec<Entity> {
    let type_name = |kind| if kind == Kind::Text { "text" } else { "integer" };
    let game = Entity::new(
        "stream",
        keys.game("ID"),
        "One game's log. The event at sequence N has the entry id N+1. The fields from `variant` \
         on are in the first entry alone.",
    );
    vec![
        Entity::new("zset", keys.section("ID"), "The games that one search finds, such as `listed,over,player=ann`. A game is in up to six.")
            .field("member", "text", "The time of its creation in 13 digits, and then its id.")
            .field("score", "integer", "Always 0, so that the members' text gives the order."),
        game.columns(EVENT, type_name).columns(GAME, type_name),
        Entity::new("zset", &keys.activity, "The games in order of their last event.")
            .field("member", "text", "The game's id.")
            .field("score", "integer", "The time of its last event, in milliseconds since 1970."),
        Entity::new("string", &keys.appends, "Numbers the feed, so that a gap in it shows.").field(
            "value",
            "integer",
            "How many events have been appended.",
        ),
        Entity::new("stream", &keys.feed, "The latest appends to any game.")
            .field("game", "text", "The game's id.")
            .field("length", "integer", "The length that its log reached."),
        Entity::new("zset", keys.marks("ID"), "One list of marks: `deletions`, `latest`, `outages`, or `outages,game=ID` for those that an imported game brought.")
            .field("member", "text", marks::NAME)
            .field("score", "integer", marks::AT_MS),
    ]
}

/// The commands as one would type them.
fn spell(commands: &Pipeline) -> String {
    let line = |command: &Cmd| {
        let words = command.args_iter().filter_map(|word| match word {
            Arg::Simple(word) => Some(String::from_utf8_lossy(word)),
            _ => None,
        });
        words.collect::<Vec<_>>().join(" ")
    };
    commands.cmd_iter().map(line).collect::<Vec<_>>().join("\n")
}
