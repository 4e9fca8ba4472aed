//! The store's page in the manual.

use checkmate_store_kit::codec::{EVENT, Kind, SETUP};
use checkmate_store_kit::model::{Entity, IndexKind, Link, Model, Statement};

/// What the store holds, and how it is written and read.
pub fn model() -> Model {
    let type_name = |kind| if kind == Kind::Text { "String" } else { "i64" };
    let mut model = Model::default();
    model.title = "memory";
    model.summary = "Hash maps in the server's own process, behind one lock for the statistics and \
        one for the games. Nothing outlives the process, so there is no format version and no \
        namespace.";
    model.language = "sh";
    model.shell = "a terminal while `checkmate serve` runs";
    model.entities = vec![
        Entity::new("map", "writers", "Each writer's running totals.")
            .field("writer", "u128", "Names one run of one process.")
            .counters("u64")
            .index(IndexKind::Primary, &["writer"], "Finds what a writer last saved."),
        Entity::new("struct", "totals", "The sum over all writers.").counters("u64"),
        Entity::new("map", "logs", "Each game's setup and events.")
            .field("id", "String", "The game's id.")
            .columns(SETUP, type_name)
            .index(IndexKind::Primary, &["id"], "Finds a game."),
        Entity::new(
            "vector",
            "events",
            "One game's events, in order. Each word is kept as its number in a shared vocabulary.",
        )
        .columns(EVENT, type_name),
        Entity::new("ring", "feed", "The latest appends, oldest first.")
            .field("game", "String", "The game's id.")
            .field("length", "u32", "The length that its log reached."),
    ];
    model.links = vec![
        Link::new("totals", "||--o{", "writers", "sums"),
        Link::new("logs", "||--|{", "events", "holds"),
        Link::new("feed", "}o--||", "logs", "names"),
    ];
    model.operations = vec![
        Statement::new(
            "Save a writer's totals.",
            "# Add what has grown since writers[writer] to it, and to totals.",
        ),
        Statement::new("Read the statistics.", "# Copy totals."),
        Statement::new(
            "Append an event.",
            "# If logs[id] has `sequence` events, push the event and note it in the feed.",
        ),
        Statement::new("Read a game.", "# Unpack the events of logs[id] from `sequence` on."),
        Statement::new("List changed games.", "# Copy the end of the feed."),
    ];
    model.queries =
        vec![Statement::new("The statistics.", "curl http://localhost:8080/checkmate/stats")];
    model
}
