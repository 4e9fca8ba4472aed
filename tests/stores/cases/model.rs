//! The pages in docs/data-model, against the code and against the live databases.

use std::{env, fs};

use checkmate_domain::tally::Counter;
use checkmate_ports::outbound::marks::MarkList;
use checkmate_store_kit::Namespace;
use checkmate_store_kit::format::{CATALOGUED_MS, REKEYED_MS, UPGRADED_MS};
use checkmate_store_kit::model::Model;
use checkmate_store_kit::sums::purpose::COPY_WRITER;

use super::{command, full_game, judge, save, save_on, tally, totals, write_game};
use crate::common::{self, Server};
use crate::probe::{self, Facts};
use crate::rig::{Kind, Rig, block_on, patiently};

pub fn model(kind: Kind, namespace: &Namespace) -> Model {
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
    assert_eq!(
        common::run(&["store", "migrate", "--store", rig.url(), "--namespace", &rig.namespace])
            .code,
        0
    );
    assert_eq!(command(rig, &["stats", "--json"])[0]["invalid_boards"], 0);
    matches_its_page(rig);
}

pub fn a_database_that_is_built_from_its_page_matches_it_too(rig: &Rig) {
    paste(rig, "Schema");
    // A command that only reads would refuse a store with no formats.
    assert_eq!(command(rig, &["stats", "--json"])[0]["invalid_boards"], 0);
    matches_its_page(rig);
}

/// Runs every statement under one heading of the page as it is printed.
pub fn paste(rig: &Rig, heading: &str) {
    let page = model(rig.kind, &Namespace::new(&rig.namespace).unwrap()).to_string();
    let section = page.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    let blocks = section.split("```").skip(1).step_by(2);
    for block in blocks.map(|block| block.split_once('\n').unwrap().1) {
        probe::paste(rig, block);
    }
}

pub fn the_queries_for_memory_find_each_statistic(_: &Rig) {
    let server = Server::start(&["--store", "memory"]);
    judge(&server);
    let answers = checkmate_memory::model().statistics.queries.into_iter().map(|query| {
        let (path, fields) =
            query.text.split_once(":8080").unwrap().1.split_once(" | jq ").unwrap();
        let (answer, fields) =
            (server.get(path).expect(200), fields.trim_matches(['\'', '{', '}']));
        Vec::from_iter(fields.split(", ").map(|field| answer[field].to_string())).join(" ")
    });
    let [wins, pieces, invalid] = &Vec::from_iter(answers)[..] else { panic!("there are three") };
    assert!(wins.contains(r#""white":1"#) && pieces.contains(r#""queen":1"#), "{wins} {pieces}");
    assert_eq!(invalid, "0 {}");
}

fn matches_its_page(rig: &Rig) {
    let store = rig.open();
    save(&*store, 1, tally(1000));
    save_on(&*store, "2024-02-29", 2, tally(234));
    assert_eq!(totals(&*store), tally(1234));
    if rig.kind == Kind::Redis {
        // Its markers are fields, which only an upgrade writes.
        for marker in [UPGRADED_MS, CATALOGUED_MS, REKEYED_MS] {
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

    assert_eq!(model.statistics.queries.len(), 3);
    for (query, metric) in model.statistics.queries.iter().zip(["win", "conquering", "invalid"]) {
        let answer = probe::ask(rig, &query.text);
        for &counter in Counter::ALL {
            let is_found = answer
                .split(|c: char| !c.is_ascii_digit())
                .any(|it| it == tally(1234)[counter].to_string());
            assert_eq!(is_found, counter.metric().starts_with(metric), "{counter:?} in {answer}");
        }
    }
    let games = probe::ask(rig, &model.games.queries[0].text);
    assert!(games.contains(if rig.kind == Kind::Redis { "sicilian" } else { "c7c5" }), "{games}");
}

pub fn the_pages_upsert_writes_when_it_is_pasted(rig: &Rig) {
    let model = model(rig.kind, &Namespace::new(&rig.namespace).unwrap());
    let copy = model.statistics.operations.iter().find(|it| it.purpose == COPY_WRITER).unwrap();
    probe::paste(rig, &copy.text);
    let wins = probe::ask(rig, &model.statistics.queries[0].text);
    assert!(wins.contains(r#""white": Int32(3)"#), "{wins}");
}

pub fn the_sums_follow_what_a_person_does_to_the_writers(rig: &Rig) {
    let (store, writers) = (rig.open(), format!("{}_writers", rig.namespace));
    save_on(&*store, "2024-02-28", 1, tally(1));
    save_on(&*store, "2024-02-29", 2, tally(10));
    probe::ask(rig, &format!("DELETE FROM {writers} WHERE day = '2024-02-29'"));
    assert_eq!(totals(&*store), tally(1));
    let empty = if rig.kind == Kind::Postgres { "TRUNCATE" } else { "DELETE FROM" };
    probe::ask(rig, &format!("{empty} {writers}"));
    save(&*store, 3, tally(100));
    assert_eq!(totals(&*store), tally(100));
}
