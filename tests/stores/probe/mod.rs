//! Looks into each database with its bare driver, and none of the adapter's code.

mod cassandra;
mod mongodb;
mod neo4j;
mod redis;
mod sql;

use std::collections::BTreeSet;

use checkmate_store_kit::model::{IndexKind, Model};

pub use self::sql::while_file_locked;
use crate::common::eventually;
use crate::rig::{Kind, PREFIX, Rig, block_on};

/// A schema as sentences, so that two can be compared.
#[derive(Default)]
pub struct Facts(pub BTreeSet<String>);

impl Facts {
    pub fn documented(model: &Model) -> Self {
        let mut facts = Self::default();
        let topics = [&model.statistics, &model.games];
        let formats = model.schema.iter().map(|schema| &schema.formats);
        let entities = Vec::from_iter(topics.iter().flat_map(|it| &it.entities).chain(formats));
        for entity in &entities {
            let name = &entity.name;
            facts.entity(name, entity.noun);
            entity.fields.iter().for_each(|field| facts.field(name, &field.name, &field.type_name));
            entity
                .indexes
                .iter()
                .for_each(|index| facts.index(name, index.kind, &index.fields.join(",")));
        }
        for link in topics.iter().flat_map(|topic| &topic.links) {
            if entities.iter().any(|entity| entity.name == link.label) {
                facts.link(&link.from, link.label, &link.to);
            }
        }
        facts
    }

    fn entity(&mut self, name: &str, noun: &str) {
        self.0.insert(format!("{name} is a {noun}"));
    }

    fn field(&mut self, entity: &str, name: &str, type_name: &str) {
        self.0.insert(format!("{entity} has {name}: {}", type_name.to_lowercase()));
    }

    fn index(&mut self, entity: &str, kind: IndexKind, fields: &str) {
        self.0.insert(format!("{entity} has a {kind:?} index on {fields}"));
    }

    fn link(&mut self, from: &str, label: &str, to: &str) {
        self.0.insert(format!("{from} {label} {to}"));
    }
}

/// Whether to report `name`: it is this case's, or lies outside every namespace of the suite.
fn concerns(rig: &Rig, name: &str) -> bool {
    name.starts_with(&rig.namespace) || !name.starts_with(PREFIX)
}

/// What is really in the database.
pub fn observe(rig: &Rig) -> Facts {
    let mut facts = Facts::default();
    match rig.kind {
        Kind::Redis => redis::observe(rig, &mut facts),
        Kind::Mongodb => block_on(mongodb::observe(rig, &mut facts)),
        Kind::Cassandra => block_on(cassandra::observe(rig, &mut facts)),
        Kind::Neo4j => block_on(neo4j::observe(rig, &mut facts)),
        _ => block_on(sql::observe(rig, &mut facts)),
    }
    facts
}

/// Runs `text` as the database's shell would, and prints the answer.
pub fn ask(rig: &Rig, text: &str) -> String {
    match rig.kind {
        Kind::Redis => format!("{:?}", redis::ask::<Vec<String>>(rig, text)),
        Kind::Mongodb => format!("{:?}", block_on(mongodb::ask(rig, text))),
        Kind::Cassandra => format!("{:?}", block_on(cassandra::ask(rig, text))),
        Kind::Neo4j => format!("{:?}", block_on(neo4j::ask(rig, text))),
        _ => format!("{:?}", block_on(sql::ask(rig, text))),
    }
}

/// Runs a dump, which has a statement on each line.
pub fn load(rig: &Rig, dump: &str) {
    match rig.kind {
        Kind::Redis => redis::load(rig, dump),
        Kind::Mongodb => block_on(mongodb::load(rig, dump)),
        Kind::Cassandra => block_on(cassandra::load(rig, dump)),
        Kind::Neo4j => dump.lines().for_each(|statement| drop(ask(rig, statement))),
        _ => block_on(sql::load(rig, dump)),
    }
}

/// Runs a block of a page, as the database's shell would.
pub fn paste(rig: &Rig, block: &str) {
    let statements = block.split(";\n").map(str::trim).filter(|statement| !statement.is_empty());
    match rig.kind {
        Kind::Redis => redis::ask(rig, block),
        Kind::Mongodb => statements.for_each(|call| drop(block_on(mongodb::ask(rig, call)))),
        Kind::Cassandra | Kind::Neo4j => {
            load(rig, &Vec::from_iter(statements.map(|it| it.replace('\n', " "))).join("\n"));
        }
        _ => block_on(sql::run(rig, block)),
    }
}

/// Gives the page's account one right that counting needs, or takes it away.
pub fn allow_counting(rig: &Rig, is_allowed: bool) {
    let (namespace, server) = (&rig.namespace, format!("{}_server", rig.namespace));
    let (sign, verb, to) = if is_allowed { ('+', "grant", "To") } else { ('-', "revoke", "From") };
    paste(
        rig,
        &match rig.kind {
            Kind::Redis => format!("ACL SETUSER {server} {sign}hincrby"),
            Kind::Mongodb => {
                let resource = format!(
                    r#""resource": {{"db": "checkmate", "collection": "{namespace}_writers"}}"#
                );
                let privileges = format!(r#"[{{{resource}, "actions": ["insert", "update"]}}]"#);
                format!(
                    r#"db.runCommand({{"{verb}Privileges{to}Role": "{server}", "privileges": {privileges}}})"#
                )
            }
            Kind::Cassandra => {
                format!("{verb} MODIFY ON checkmate.{namespace}_writers {to} {server}")
            }
            _ => format!("{verb} INSERT ON {namespace}_totals {to} {server}"),
        },
    );
}

/// Records a format version or a marker, as another release would. SQL has no markers.
pub fn set_format(rig: &Rig, data: &str, version: i64) {
    let namespace = &rig.namespace;
    let update = format!("{namespace}_formats SET version = {version} WHERE data = '{data}'");
    let statement = match rig.kind {
        Kind::Redis => {
            return redis::ask(rig, &format!("HSET {namespace}:formats {data} {version}"));
        }
        Kind::Mongodb => return block_on(mongodb::set_format(rig, data, version)),
        Kind::Cassandra => format!("UPDATE checkmate.{update} IF version != -1"),
        Kind::Neo4j => {
            format!("MERGE (f:{namespace}_Format {{data: '{data}'}}) SET f.version = {version}")
        }
        _ => format!("UPDATE {update}"),
    };
    ask(rig, &statement);
}

/// Removes everything of the rig's namespace, as an operator might while servers run.
pub fn wipe(rig: &Rig) {
    let namespace = &rig.namespace;
    match rig.kind {
        Kind::Sqlite => std::fs::remove_file(rig.url().trim_start_matches("sqlite://")).unwrap(),
        Kind::Redis => {
            let keys: Vec<String> = redis::ask(rig, &format!("KEYS {namespace}:*"));
            redis::ask::<()>(rig, &format!("DEL {}", keys.join(" ")));
        }
        Kind::Mongodb => block_on(mongodb::wipe(rig)),
        Kind::Neo4j => {
            ask(
                rig,
                &format!("MATCH (n) WHERE labels(n)[0] STARTS WITH '{namespace}_' DETACH DELETE n"),
            );
        }
        _ => {
            let keyspace = if rig.kind == Kind::Cassandra { "checkmate." } else { "" };
            for table in ["events", "feed", "games", "writers", "marks", "totals", "formats"] {
                ask(rig, &format!("DROP TABLE IF EXISTS {keyspace}{namespace}_{table}"));
            }
        }
    }
}

/// Takes the statistics back to none, as the restore of an early backup would.
pub fn forget_counts(rig: &Rig) {
    let namespace = &rig.namespace;
    let statement = match rig.kind {
        Kind::Redis => {
            let keys = ["writer:*", "day*", "totals"].map(|key| format!("KEYS {namespace}:{key}"));
            let keys = keys.map(|keys| redis::ask::<Vec<String>>(rig, &keys)).concat();
            return redis::ask(rig, &format!("DEL {}", keys.join(" ")));
        }
        Kind::Mongodb => return block_on(mongodb::forget_counts(rig)),
        Kind::Cassandra => {
            let tables = ["writers", "summed", "day_totals"]
                .map(|it| format!("TRUNCATE checkmate.{namespace}_{it};\n"));
            let first =
                "version = 0, running = '', latest = '', days = '', white = null, queen = null";
            let first = format!(
                "UPDATE checkmate.{namespace}_totals SET {first} WHERE period = 'all' IF EXISTS;\n"
            );
            return paste(rig, &(tables.concat() + &first));
        }
        Kind::Neo4j => format!(
            "MATCH (counter:{namespace}_Counter)<-[counted:COUNTED|SUMS]-() SET counter.total = 0 DELETE counted"
        ),
        _ => format!("DELETE FROM {namespace}_writers"),
    };
    ask(rig, &statement);
}

/// Changes a setting of the running database, which is written as its manual writes it.
pub fn configure(rig: &Rig, setting: &str) {
    match rig.kind {
        Kind::Redis => {
            redis::ask::<()>(rig, &format!("CONFIG SET {setting}"));
            let is_rewriting = || {
                redis::info(rig, "aof_rewrite_in_progress")
                    + redis::info(rig, "aof_rewrite_scheduled")
                    > 0
            };
            eventually("Redis has written its file", || (!is_rewriting()).then_some(()));
        }
        Kind::Cassandra => _ = ask(rig, &format!("ALTER KEYSPACE checkmate WITH {setting}")),
        _ => {
            let (name, value) = setting.split_once(" = ").unwrap();
            ask(rig, &format!("ALTER SYSTEM SET {setting}"));
            ask(rig, "SELECT pg_reload_conf()");
            let is_set = || ask(rig, &format!("SHOW {name}")).contains(value);
            eventually("PostgreSQL has read its settings", || is_set().then_some(()));
        }
    }
}

/// As a restart of the database would. Cassandra has no such command.
pub fn disconnect_clients(rig: &Rig) {
    match rig.kind {
        Kind::Redis => redis::ask(rig, "CLIENT KILL TYPE normal"),
        Kind::Postgres => {
            let others = "backend_type = 'client backend' AND pid <> pg_backend_pid()";
            ask(
                rig,
                &format!(
                    "SELECT pg_terminate_backend(pid)::text FROM pg_stat_activity WHERE {others}"
                ),
            );
        }
        _ => {}
    }
}

/// Whether the disk has the last write of the statistics.
pub fn is_flushed(rig: &Rig) -> bool {
    if rig.kind == Kind::Redis {
        return redis::is_flushed(rig);
    }
    // A commit that did not wait leaves a gap until the next round of the log's writer.
    let gap = "SELECT (pg_current_wal_flush_lsn() >= pg_current_wal_insert_lsn())::text";
    ask(rig, gap).contains("true")
}
