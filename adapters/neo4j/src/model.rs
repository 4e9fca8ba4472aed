//! The store's page in the manual.

use checkmate_store_kit::Namespace;
use checkmate_store_kit::model::{Entity, Link, Model, Statement};

use crate::schema::Cypher;

/// What the store holds, and how it is written and read.
pub fn model(namespace: &Namespace) -> Model {
    let cypher = Cypher::new(namespace);
    let [_, metric, counter, writer, game, player, event] =
        cypher.labels.each_ref().map(|label| label.name.as_str());
    let mut model = Model::default();
    model.title = "Neo4j";
    model.summary = "Labels that start with the namespace, in the URL's database (the server's \
        default if it names none). Players play a game, which begins a chain of events, so a \
        sequence of moves is a path. Writers count towards counters, which keep their sum, so \
        reading the statistics costs the same however many writers there have been.";
    model.language = "cypher";
    model.shell = "`cypher-shell` or Neo4j Browser";
    model.schema = cypher.schema();
    let relationship = |name, meaning| Entity::new("relationship", name, meaning);
    model.entities = cypher.labels.to_vec();
    model.entities.extend([
        relationship("PART_OF", "From a counter to its metric."),
        relationship("COUNTED", "From a writer to a counter that it has raised.").field(
            "total",
            "INTEGER",
            "The writer's running total.",
        ),
        relationship("PLAYS", "From a player to the game.").field(
            "seat",
            "STRING",
            "`white` or `black`.",
        ),
        relationship("BEGAN", "From a game to its first event."),
        relationship("NEXT", "From an event to the one after it."),
    ]);
    model.links = vec![
        Link::new(counter, "}|--||", metric, "PART_OF"),
        Link::new(writer, "}o--o{", counter, "COUNTED"),
        Link::new(player, "}|--||", game, "PLAYS"),
        Link::new(game, "|o--||", event, "BEGAN"),
        Link::new(event, "|o--o|", event, "NEXT"),
    ];
    model.queries = vec![
        Statement::new(
            "How often has each side mated, and on how many servers?",
            format!(
                "MATCH (:{writer})-[counted:COUNTED]->(counter)-[:PART_OF]->({{name: 'win_distribution'}})
RETURN counter.key AS outcome, sum(counted.total) AS boards, count(*) AS servers;"
            ),
        ),
        Statement::new(
            "How is 1. e4 answered, and by whom?",
            format!(
                "MATCH (game:{game})-[:BEGAN]->()-[:NEXT]->({{uci: 'e2e4'}})-[:NEXT]->(reply {{kind: 'moved'}}),
  (player)-[:PLAYS {{seat: 'black'}}]->(game)
RETURN reply.uci AS reply, count(*) AS games, collect(DISTINCT player.name) AS players
ORDER BY games DESC;"
            ),
        ),
    ];
    model.operations = vec![
        Statement::new("Create the counters, on the first start.", cypher.create_counters),
        Statement::new(
            "Save a writer's totals. A late or repeated write changes nothing.",
            cypher.save,
        ),
        Statement::new("Read the statistics.", cypher.totals),
        Statement::new("Create a game.", cypher.create_game),
        Statement::new(
            "Append an event, if the log ends with the one that it follows.",
            cypher.append,
        ),
        Statement::new("Put a slow or repeated append in the feed again.", cypher.announce),
        Statement::new(
            "Read a game's events. After a refused append, this tells whether an earlier try took its place.",
            cypher.read_events,
        ),
        Statement::new("Read its setup, when reading from the start.", cypher.read_setup),
        Statement::new(
            "List changed games, from a little before the last reading.",
            cypher.changes,
        ),
        Statement::new("List idle games, for retention.", cypher.idle_games),
        Statement::new("Delete a game, if it is still idle.", cypher.delete),
    ];
    model
}
