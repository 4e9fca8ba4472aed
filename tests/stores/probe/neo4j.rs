//! Neo4j, from its nodes, its relationships and its list of indexes.

use checkmate_neo4j::driver::{Graph, Row};
use checkmate_store_kit::Address;
use checkmate_store_kit::model::IndexKind;

use super::{Facts, concerns};
use crate::rig::{PREFIX, Rig};

pub async fn observe(rig: &Rig<'_>, facts: &mut Facts) {
    let namespace = &rig.namespace;
    let ours = format!(
        "MATCH (node) WITH node, coalesce(labels(node)[0], 'unlabelled') AS label
         WHERE label STARTS WITH '{namespace}' OR NOT label STARTS WITH '{PREFIX}'"
    );
    let nodes = format!(
        "{ours} UNWIND keys(node) AS key RETURN DISTINCT [label, key, valueType(node[key])] AS fact"
    );
    for [label, key, type_name] in list(rig, &nodes).await {
        facts.entity(&label, "label");
        facts.field(&label, &key, type_name.trim_end_matches(" NOT NULL"));
    }
    let leaving = format!("{ours} MATCH (node)-[link]->(other)");
    let links = format!("{leaving} RETURN DISTINCT [label, type(link), labels(other)[0]] AS fact");
    for [from, name, to] in list(rig, &links).await {
        facts.entity(&name, "relationship");
        facts.link(&from, &name, &to);
    }
    let properties = format!(
        "{leaving} UNWIND keys(link) AS key RETURN DISTINCT [type(link), key, valueType(link[key])] AS fact"
    );
    for [name, key, type_name] in list(rig, &properties).await {
        facts.field(&name, &key, type_name.trim_end_matches(" NOT NULL"));
    }
    for index in ask(rig, "SHOW RANGE INDEXES").await {
        let [label]: [String; 1] = index.get("labelsOrTypes").unwrap();
        let constraint: Option<String> = index.get("owningConstraint").unwrap();
        let kind = if constraint.is_some() { IndexKind::Unique } else { IndexKind::Lookup };
        if concerns(rig, &label) {
            facts.index(&label, kind, &index.get::<Vec<String>>("properties").unwrap().join(","));
        }
    }
}

async fn list(rig: &Rig<'_>, text: &str) -> Vec<[String; 3]> {
    ask(rig, text).await.iter().map(|row| row.get("fact").unwrap()).collect()
}

pub async fn ask(rig: &Rig<'_>, text: &str) -> Vec<Row> {
    let address = Address::parse(rig.url()).unwrap();
    let graph = Graph::new(address.to_string(), address.user.unwrap(), address.password.unwrap());
    let mut result = graph.unwrap().execute(text).await.unwrap();
    let mut rows = Vec::new();
    while let Some(row) = result.next().await.unwrap() {
        rows.push(row);
    }
    rows
}
