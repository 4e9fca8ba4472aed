//! The store's page in the manual.

use checkmate_ports::outbound::catalogue::Section;
use checkmate_store_kit::Namespace;
use checkmate_store_kit::format;
use checkmate_store_kit::model::{
    Entity, Link, Model, Schema, Statement, Topic, ended, purpose, statistics_queries, steps,
};

use crate::schema::Cypher;

/// What the store holds, and how it is written and read.
pub fn model(namespace: &Namespace) -> Model {
    let cypher = Cypher::new(namespace);
    let [formats, ..] = cypher.labels.clone();
    let record = |(data, version)| {
        format!("CREATE (:{} {{data: '{data}', version: {version}}})", formats.name)
    };
    let schema = Schema {
        steps: steps(|step| cypher.schema(step)),
        records: ended(format::CURRENT.map(record)),
        formats,
        rights: "Neo4j Community has no roles, so any account may do everything. In Enterprise, a server \
            needs to read and write the graph, and to create labels, relationship types and property names, \
            which is the built-in role `publisher`. `store migrate` needs `architect`, and `stats`, `games` \
            and an export need `reader`. These roles have not been tested.",
        grants: Vec::new(),
    };
    Model {
        title: "Neo4j",
        summary: "Labels that start with the namespace, in the URL's database (the server's default if it names none).",
        language: "cypher",
        shell: "`cypher-shell` or Neo4j Browser",
        statistics: statistics(&cypher),
        games: games(cypher),
        schema: Some(schema),
    }
}

fn statistics(cypher: &Cypher) -> Topic {
    let [_, metric, counter, writer, _, _, _, day, _] = cypher.labels.clone();
    Topic {
        summary: "Writers count towards counters, and each day sums its writers. The counters keep their \
            sum, so reading costs the same however many writers there are.",
        links: vec![
            Link::new(&counter.name, "}|--||", &metric.name, "PART_OF"),
            Link::new(&writer.name, "}o--o{", &counter.name, "COUNTED"),
            Link::new(&day.name, "}o--o{", &counter.name, "SUMS"),
        ],
        queries: statistics_queries(|metrics, _| {
            format!(
                "MATCH (counter)-[:PART_OF]->(metric:{}) WHERE metric.name IN {metrics:?}
RETURN counter.key, counter.total;",
                metric.name
            )
        }),
        entities: vec![
            metric,
            counter,
            writer,
            day,
            relationship("PART_OF", "From a counter to its metric."),
            relationship("COUNTED", "From a writer to a counter that it has raised.").field(
                "total",
                "INTEGER",
                "The writer's total.",
            ),
            relationship("SUMS", "From a day to a counter that its writers have raised.").field(
                "total",
                "INTEGER",
                "Their sum.",
            ),
        ],
        operations: vec![
            Statement::new(
                "Save the totals of some writers. A late or repeated write changes nothing. With no writers it proves a write, for `/readyz`.",
                &cypher.save,
            ),
            Statement::new(purpose::SAVED, &cypher.saved),
            Statement::new("Read the statistics.", &cypher.totals),
            Statement::new("Read a range of days.", &cypher.days),
        ],
    }
}

fn games(cypher: Cypher) -> Topic {
    let [.., game, player, event, _, mark] = cypher.labels.clone();
    let entities = vec![
        game,
        player,
        event,
        mark,
        relationship("PLAYS", "From a player to the game.").field(
            "seat",
            "STRING",
            "`white` or `black`.",
        ),
        relationship("BEGAN", "From a game to its first event."),
        relationship("NEXT", "From an event to the one after it."),
    ];
    let [game, player, event] = [0, 1, 2].map(|place| &entities[place].name);
    let links = vec![
        Link::new(player, "}|--||", game, "PLAYS"),
        Link::new(game, "|o--||", event, "BEGAN"),
        Link::new(event, "|o--o|", event, "NEXT"),
    ];
    let queries = vec![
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
    let [newest, of_player] = [Section::default(), of_player].map(|section| cypher.find(&section));
    let operations = vec![
        Statement::new("Create a game, or import a whole one.", cypher.create_game),
        Statement::new(purpose::APPEND, cypher.append),
        Statement::new("Put a slow or repeated append in the feed again.", cypher.announce),
        Statement::new(purpose::READ, cypher.read_events),
        Statement::new("Read its setup, when reading from the start.", cypher.read_setup),
        Statement::new(purpose::CHANGES, cypher.changes),
        Statement::new(purpose::CHANGED_BETWEEN, cypher.changed_between),
        Statement::new(purpose::KEYS, cypher.keys),
        Statement::new("Enter one of those.", cypher.enter),
        Statement::new("Find the newest games. An event is one more condition.", newest),
        Statement::new("Find a player's.", of_player),
        Statement::new("Export a page of writers.", cypher.writers_after),
        Statement::new("List a page of games, for an export.", cypher.games_after),
        Statement::new("Delete a game, if it is still idle.", cypher.delete),
        Statement::new(purpose::SET_MARK, cypher.set_mark),
        Statement::new(purpose::MARKS, cypher.marks_after),
    ];
    let summary =
        "Players play a game, which begins a chain of events, so a sequence of moves is a path.";
    Topic { summary, entities, links, queries, operations }
}

fn relationship(name: &str, meaning: &'static str) -> Entity {
    Entity::new("relationship", name, meaning)
}
