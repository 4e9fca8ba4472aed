//! The store's page in the manual.

use checkmate_store_kit::codec::{GAME, Kind};
use checkmate_store_kit::model::{
    Entity, Link, Model, Statement, Topic, purpose, statistics_queries,
};

use crate::catalogue::Sections;
use crate::games::{FeedEntry, Games, Log};
use crate::marks::Marks;
use crate::packed::{PackedEvent, Vocabulary};
use crate::statistics::Statistics;

/// What the store holds, and how it is written and read.
pub fn model() -> Model {
    let type_name = |kind| if kind == Kind::Text { "`String`" } else { "`i64`" };
    let counts = vec![
        Statistics::entity(),
        Entity::new("struct", "Tally", "One count for each counter.").counters("`u64`"),
    ];
    let statistics = Topic {
        summary: "Each writer's totals only grow, and what they grow by is added to the sums.",
        links: links(&counts),
        entities: counts,
        queries: statistics_queries(|metrics, _| {
            format!("curl -s localhost:8080/checkmate/stats | jq '{{{}}}'", metrics.join(", "))
        }),
        operations: vec![
            Statement::new(
                purpose::SAVE,
                "# Add what has grown since writers[writer] to it, to its day and to totals.",
            ),
            Statement::new("Read the statistics.", "# Copy totals."),
        ],
    };
    let entities = vec![
        Games::entity(),
        Sections::entity(),
        Log::entity(),
        Entity::new("struct", "SetupRecord", "How a game is set up.").columns(GAME, type_name),
        PackedEvent::entity(),
        Vocabulary::entity(),
        FeedEntry::entity(),
        Marks::entity(),
    ];
    let operations = vec![
        Statement::new(
            "Append an event.",
            "# If logs[id] ends with the event that this one follows, push the event and note it in the feed.",
        ),
        Statement::new("Read a game.", "# Unpack the events of logs[id] from `sequence` on."),
        Statement::new("Find games.", "# Read a section's sort keys backwards, from the cursor."),
        Statement::new("List changed games.", "# Copy the end of the feed."),
    ];
    let summary = "Each game is a vector of packed events.";
    Model {
        title: "memory",
        summary: "Maps in the server's own process, behind one lock each for the statistics, the games \
            and the marks. Nothing outlives the process, so there is no format version and no namespace.",
        language: "sh",
        shell: "a terminal while `checkmate serve --store memory` runs",
        statistics,
        games: Topic {
            summary,
            links: links(&entities),
            entities,
            queries: Vec::new(),
            operations,
        },
        schema: None,
    }
}

/// Each struct holds those that its fields' types name.
fn links(entities: &[Entity]) -> Vec<Link> {
    let mut links = Vec::new();
    for entity in entities {
        for (field, held) in entity.fields.iter().flat_map(|field| {
            let is_held = |other: &&Entity| field.type_name.contains(&other.name);
            entities.iter().find(is_held).map(|held| (field, held))
        }) {
            let shape = if field.type_name.starts_with("`Vec") || field.type_name.contains("Map<") {
                "||--o{"
            } else {
                "||--||"
            };
            links.push(Link::new(&entity.name, shape, &held.name, "holds"));
        }
    }
    links
}
