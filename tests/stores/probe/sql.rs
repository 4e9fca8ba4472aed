//! PostgreSQL and SQLite, from their catalogues.

use checkmate_sql::driver::sqlx::{self, AssertSqlSafe, Connection, Row};
use checkmate_sql::driver::sqlx::{PgConnection, SqliteConnection};
use checkmate_store_kit::model::IndexKind;

use super::{Facts, concerns};
use crate::rig::{Kind, Rig, block_on};

const POSTGRES: [&str; 2] = [
    "SELECT table_name, column_name, CASE udt_name WHEN 'int8' THEN 'bigint' ELSE udt_name END
     FROM information_schema.columns WHERE table_schema NOT IN ('pg_catalog', 'information_schema')",
    "SELECT relname, CASE WHEN indisprimary THEN 'pk' WHEN indisunique THEN 'u' ELSE 'c' END,
       (SELECT string_agg(attname, ',' ORDER BY array_position(indkey, attnum)) FROM pg_attribute
        WHERE attrelid = indrelid AND attnum = ANY (indkey))
     FROM pg_index JOIN pg_class ON oid = indrelid WHERE relnamespace = 'public'::regnamespace",
];

const SQLITE: [&str; 2] = [
    "SELECT t.name, c.name, c.type FROM sqlite_schema t, pragma_table_info(t.name) c
     WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite_%'",
    "SELECT t.name, i.origin, (SELECT group_concat(name ORDER BY seqno) FROM pragma_index_info(i.name))
     FROM sqlite_schema t, pragma_index_list(t.name) i
     UNION SELECT t.name, 'pk', c.name FROM sqlite_schema t, pragma_table_info(t.name) c
     WHERE c.pk AND c.type = 'INTEGER'",
];

pub async fn observe(rig: &Rig<'_>, facts: &mut Facts) {
    let [columns, indexes] = if rig.kind == Kind::Postgres { POSTGRES } else { SQLITE };
    for row in ask(rig, columns).await.iter().filter(|row| concerns(rig, &row[0])) {
        facts.entity(&row[0], "table");
        facts.field(&row[0], &row[1], &row[2]);
    }
    for row in ask(rig, indexes).await.iter().filter(|row| concerns(rig, &row[0])) {
        let kind = match row[1].as_str() {
            "pk" => IndexKind::Primary,
            "u" => IndexKind::Unique,
            _ => IndexKind::Lookup,
        };
        facts.index(&row[0], kind, &row[2]);
    }
}

/// Each cell as text, as a shell shows it.
pub async fn ask(rig: &Rig<'_>, text: &str) -> Vec<Vec<String>> {
    let query = sqlx::raw_sql(AssertSqlSafe(text));
    if rig.kind == Kind::Postgres {
        let rows = query.fetch_all(&mut PgConnection::connect(rig.url()).await.unwrap()).await;
        rows.unwrap()
            .iter()
            .map(|row| (0..row.len()).map(|at| row.get_unchecked(at)).collect())
            .collect()
    } else {
        let rows = query.fetch_all(&mut SqliteConnection::connect(rig.url()).await.unwrap()).await;
        rows.unwrap()
            .iter()
            .map(|row| (0..row.len()).map(|at| row.get_unchecked(at)).collect())
            .collect()
    }
}

pub async fn load(rig: &Rig<'_>, dump: &str) {
    run(rig, &dump.replace('\n', ";\n")).await;
}

/// Like a shell, it creates SQLite's file.
pub async fn run(rig: &Rig<'_>, statements: &str) {
    if rig.kind == Kind::Sqlite {
        let created = SqliteConnection::connect(&format!("{}?mode=rwc", rig.url())).await;
        created.unwrap().close().await.unwrap();
    }
    ask(rig, statements).await;
}

/// Holds SQLite's write lock, as another program might, for as long as `outage` runs.
pub fn while_file_locked(rig: &Rig, outage: impl FnOnce()) {
    let mut connection = block_on(SqliteConnection::connect(rig.url())).unwrap();
    block_on(sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut connection)).unwrap();
    outage();
    block_on(connection.close()).unwrap();
}
