//! The store's page in the manual.

use checkmate_ports::outbound::catalogue::Section;
use checkmate_store_kit::Namespace;
use checkmate_store_kit::model::{Entity, Link, Model, Statement, purpose, steps};

use crate::schema::Cypher;

/// What the store holds, and how it is written and read.
pub fn model(namespace: &Namespace) -> Model {
    let cypher = Cypher::new(namespace);
    let [_, metric, counter, writer, game, player, event, day, _] =
        cypher.labels.each_ref().map(|label| label.name.as_str());
    let summary = "Labels that start with the namespace, in the URL's database (the server's \
        default if it names none). Players play a game, which begins a chain of events, so a \
        sequence of moves is a path. Writers count towards counters, which keep their sum, so \
        reading the statistics costs the same however many writers there have been.";
    let steps = steps(|step| cypher.schema(step));
    let relationship = |name, meaning| Entity::new("relationship", name, meaning);
    let mut entities = cypher.labels.to_vec();
    entities.extend([
        relationship("PART_OF", "From a counter to its metric."),
        relationship("COUNTED", "From a writer to a counter that it has raised.").field(
            "total",
            "INTEGER",
            "The writer's running total.",
        ),
        relationship("SUMS", "From a day to a counter that its writers have raised.").field(
            "total",
            "INTEGER",
            "Their sum.",
        ),
        relationship("PLAYS", "From a player to the game.").field(
            "seat",
            "STRING",
            "`white` or `black`.",
        ),
        relationship("BEGAN", "From a game to its first event."),
        relationship("NEXT", "From an event to the one after it."),
    ]);
    let links = vec![
        Link::new(counter, "}|--||", metric, "PART_OF"),
        Link::new(writer, "}o--o{", counter, "COUNTED"),
        Link::new(day, "}o--o{", counter, "SUMS"),
        Link::new(player, "}|--||", game, "PLAYS"),
        Link::new(game, "|o--||", event, "BEGAN"),
        Link::new(event, "|o--o|", event, "NEXT"),
    ];
    let queries = vec![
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
    let of_player = Section { player: Some(String::new()), ..Section::default() };
    let finds = [Section::default(), of_player].map(|section| cypher.find(&section));
    let [newest, of_player] = finds;
    let operations = vec![
        Statement::new("Create the counters, on the first start.", cypher.create_counters),
        Statement::new(purpose::SAVE, cypher.save),
        Statement::new(purpose::SAVED, cypher.saved),
        Statement::new("Read the statistics.", cypher.totals),
        Statement::new("Read a range of days.", cypher.days),
        Statement::new("Create a game, or import a whole one.", cypher.create_game),
        Statement::new(purpose::APPEND, cypher.append),
        Statement::new("Put a slow or repeated append in the feed again.", cypher.announce),
        Statement::new(purpose::READ, cypher.read_events),
        Statement::new("Read its setup, when reading from the start.", cypher.read_setup),
        Statement::new(purpose::CHANGES, cypher.changes),
        Statement::new(purpose::CHANGED_BETWEEN, cypher.changed_between),
        Statement::new("Enter one of those.", cypher.enter),
        Statement::new("Find the newest games. An event is one more condition.", newest),
        Statement::new("Find a player's.", of_player),
        Statement::new("Export a page of writers.", cypher.writers_after),
        Statement::new("List a page of games, for an export.", cypher.games_after),
        Statement::new("Delete a game, if it is still idle.", cypher.delete),
        Statement::new(purpose::SET_MARK, cypher.set_mark),
        Statement::new(purpose::MARKS, cypher.marks_after),
    ];
    Model {
        title: "Neo4j",
        summary,
        language: "cypher",
        shell: "`cypher-shell` or Neo4j Browser",
        entities,
        links,
        steps,
        operations,
        queries,
    }
}
