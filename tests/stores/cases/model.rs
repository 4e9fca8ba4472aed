//! The pages in docs/data-model, against the code and against the live databases.

use std::{env, fs};

use checkmate_ports::outbound::marks::MarkList;
use checkmate_store_kit::Namespace;
use checkmate_store_kit::format::{CATALOGUED_MS, UPGRADED_MS};
use checkmate_store_kit::model::Model;

use super::{full_game, save, save_on, tally, totals, write_game};
use crate::probe::{self, Facts};
use crate::rig::{Kind, Rig, block_on, patiently};

fn model(kind: Kind, namespace: &Namespace) -> Model {
    match kind {
        Kind::Memory => checkmate_memory::model(),
        Kind::Sqlite => checkmate_sql::sqlite_model(namespace),
        Kind::Postgres => checkmate_sql::postgres_model(namespace),
        Kind::Redis => checkmate_redis::model(namespace),
        Kind::Mongodb => checkmate_mongodb::model(namespace),
        Kind::Cassandra => checkmate_cassandra::model(namespace),
        Kind::Neo4j => checkmate_neo4j::model(namespace),
    }
}

pub fn the_page_is_current(rig: &Rig) {
    let path = format!("{}/docs/data-model/{}.md", env!("CARGO_MANIFEST_DIR"), rig.kind);
    let page = model(rig.kind, &Namespace::default()).to_string();
    if env::var_os("CHECKMATE_WRITE_PAGES").is_some() {
        fs::write(&path, &page).unwrap();
    }
    let current = fs::read_to_string(&path).is_ok_and(|saved| saved.replace("\r\n", "\n") == page);
    assert!(current, "{path} is stale: run scripts/data-model");
}

pub fn the_database_matches_its_page(rig: &Rig) {
    let store = rig.open();
    save(&*store, 1, tally(1000));
    save_on(&*store, "2024-02-29", 2, tally(234));
    assert_eq!(totals(&*store), tally(1234));
    if rig.kind == Kind::Redis {
        // Its markers are fields, which only an upgrade writes.
        for marker in [UPGRADED_MS, CATALOGUED_MS] {
            probe::set_format(rig, marker, 1);
        }
    }
    write_game(&*store, "sicilian", &full_game());
    block_on(patiently(async || store.set_mark(MarkList::Deletions, "french", 1).await));

    let model = model(rig.kind, &Namespace::new(&rig.namespace).unwrap());
    let (documented, found) = (Facts::documented(&model), probe::observe(rig));
    let missing: Vec<_> = documented.0.difference(&found.0).collect();
    let undocumented: Vec<_> = found.0.difference(&documented.0).collect();
    assert!(
        missing.is_empty() && undocumented.is_empty(),
        "missing: {missing:#?}\nundocumented: {undocumented:#?}"
    );

    let [wins, games] = model.queries.as_slice() else { panic!("a page has two queries") };
    let wins = probe::ask(rig, &wins.text);
    assert!(wins.contains("1234") && wins.contains("2468"), "{wins}");
    let games = probe::ask(rig, &games.text);
    assert!(games.contains(if rig.kind == Kind::Redis { "sicilian" } else { "c7c5" }), "{games}");
}
