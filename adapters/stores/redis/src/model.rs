//! The store's page in the manual.

use checkmate_store_kit::codec::{EVENT, GAME, Kind};
use checkmate_store_kit::model::{Entity, Link, Model, Statement, marks, purpose};
use checkmate_store_kit::{Namespace, format};
use deadpool_redis::redis::{Arg, Cmd, Pipeline};

use crate::schema::{
    APPEND, DELETE_IF_IDLE, ENTER, Keys, REMOVE, SAVE, SCAN, SET_MARK, TOUCH, read_hashes,
};

/// What the store holds, and how it is written and read.
pub fn model(namespace: &Namespace) -> Model {
    let keys = Keys::new(namespace, false);
    let (writer, game) = (keys.writer("ID"), keys.game("ID"));
    let summary = "Keys that start with the namespace, in braces on a cluster. Each write is one script, which Redis \
        runs atomically. The totals and the days are kept summed, so reading them costs the same however many \
        writers there have been. A counter that is still zero has no field.";
    let entities = entities(&keys);
    let links = vec![
        Link::new(&keys.totals, "||--o{", &writer, "sums"),
        Link::new(&keys.days, "||--o{", &keys.day("ID"), "lists"),
        Link::new(&keys.day("ID"), "|o--|{", &writer, "sums"),
        Link::new(&keys.section("ID"), "}|--|{", &game, "lists"),
        Link::new(&keys.activity, "||--o{", &game, "ranks"),
        Link::new(&keys.feed, "||--o{", &game, "names"),
        Link::new(&keys.appends, "||--||", &keys.feed, "numbers"),
    ];
    let operations = vec![
        Statement::new(purpose::SAVE, SAVE),
        Statement::new(purpose::SAVED, spell(&read_hashes([writer.clone()]))),
        Statement::new("Read the statistics.", spell(&keys.read_totals())),
        Statement::new(
            "List a range of days, whose hashes are then read.",
            spell(&keys.read_days("FIRST", "LAST")),
        ),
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
        Statement::new("Enter a game from format 1.", ENTER),
        Statement::new("Take out one that it has deleted.", REMOVE),
        Statement::new("List writers or games, for an export.", SCAN),
        Statement::new(purpose::SET_MARK, SET_MARK),
        Statement::new(purpose::MARKS, spell(&keys.read_marks("ID", "FIRST", "LAST"))),
        Statement::new(
            "Follow a write, with `WAIT` if there are replicas, and with `WAITAOF` unless `appendfsync` is `always`.",
            TOUCH,
        ),
    ];
    let queries = vec![
        Statement::new(
            "How often has each side mated?",
            format!("HMGET {} white black", keys.totals),
        ),
        Statement::new(
            "Which games were played last, and when?",
            format!("ZREVRANGE {} 0 9 WITHSCORES", keys.activity),
        ),
    ];
    Model {
        title: "Redis",
        summary,
        language: "lua",
        shell: "`redis-cli`",
        entities,
        links,
        steps: Vec::new(),
        operations,
        queries,
    }
}

fn entities(keys: &Keys) -> Vec<Entity> {
    let type_name = |kind| if kind == Kind::Text { "text" } else { "integer" };
    let formats = Entity::new("hash", &keys.formats, "The format version of each kind of data.");
    let game = Entity::new(
        "stream",
        keys.game("ID"),
        "One game's log. The event at sequence N has the entry id N+1. The fields from `variant` \
         on are in the first entry alone.",
    );
    vec![
        format::CURRENT.iter().fold(formats, |formats, (data, _)| {
            formats.field(data, "integer", "A release refuses a newer format than it knows.")
        })
        .with(format::UPGRADED_MS, "integer", false, "When the games were upgraded from format 1.")
        .with(format::CATALOGUED_MS, "integer", false, "How far the catalogue has caught up since: the greatest integer once it is complete."),
        Entity::new("hash", keys.writer("ID"), "The running totals of one process on one day.")
            .with("day", "text", false, "That day in UTC, unless it ran before days were kept.")
            .sparse_counters("integer"),
        Entity::new("hash", &keys.totals, "The sum over all writers.").sparse_counters("integer"),
        Entity::new("hash", keys.day("ID"), "The sum over the writers of a day, such as `2026-12-25`.").sparse_counters("integer"),
        Entity::new("zset", &keys.days, "The days that have a writer.")
            .field("member", "text", "The day.")
            .field("score", "integer", "Its digits, such as 20261225."),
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
