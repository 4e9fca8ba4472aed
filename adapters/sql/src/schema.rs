//! The tables of one namespace, and the statements that create them.

use checkmate_domain::tally::Counter;
use checkmate_store_kit::Namespace;
use checkmate_store_kit::codec::{EVENT, SETUP};
use checkmate_store_kit::model::{Entity, IndexKind};
use sea_orm::sea_query::{self, Alias, ColumnDef, Expr, ForeignKey, Index, Table};
use sea_orm::{ColumnTrait, ColumnType, DbBackend, EntityTrait, IdenStatic, Iterable};

use crate::entities::{events, formats, games, writers};

/// The column of the events that orders the feed. Its type is each database's own.
pub(crate) const CHANGE: &str = "change";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Postgres,
    Sqlite,
}

impl Dialect {
    pub(crate) fn pick<T>(self, postgres: T, sqlite: T) -> T {
        if self == Self::Postgres { postgres } else { sqlite }
    }

    pub(crate) fn backend(self) -> DbBackend {
        self.pick(DbBackend::Postgres, DbBackend::Sqlite)
    }
}

#[derive(Clone)]
pub(crate) struct Tables {
    pub(crate) dialect: Dialect,
    namespace: Namespace,
}

impl Tables {
    pub(crate) fn new(dialect: Dialect, namespace: &Namespace) -> Self {
        Self { dialect, namespace: namespace.clone() }
    }

    /// The real name of an entity's table.
    pub(crate) fn name(&self, entity: impl EntityTrait) -> String {
        format!("{}_{}", self.namespace, entity.table_name())
    }

    /// Each table, with its keys and what it is for.
    pub(crate) fn described(&self) -> [Entity; 4] {
        let dialect = self.dialect;
        [
            self.describe(formats::Entity, "The format version of each kind of data.").index(
                IndexKind::Primary,
                &["data"],
                "One row for each.",
            ),
            self.describe(
                writers::Entity,
                "A row of running totals for each process that has judged a board.",
            )
            .index(
                IndexKind::Primary,
                &["writer"],
                "Turns a repeated insert into an update.",
            ),
            self.describe(games::Entity, "How each game was set up. A row never changes.")
                .index(IndexKind::Primary, &["id"], "Finds a game.")
                .index(
                    IndexKind::Lookup,
                    &["created_ms"],
                    "Keeps retention away from recent games.",
                ),
            self.describe(
                events::Entity,
                "Every game's log. Rows are only ever added, or deleted with their game.",
            )
            .field(
                CHANGE,
                dialect.pick("xid8", "integer"),
                dialect.pick("The transaction that added it.", "Counts the events of all games."),
            )
            .index(
                dialect.pick(IndexKind::Primary, IndexKind::Unique),
                &["game", "sequence"],
                "Lets one of two racing appends win.",
            )
            .index(
                dialect.pick(IndexKind::Lookup, IndexKind::Primary),
                &[CHANGE],
                "The feed of changed games.",
            ),
        ]
    }

    fn describe<E: EntityTrait>(&self, entity: E, purpose: &'static str) -> Entity {
        E::Column::iter().fold(Entity::new("table", self.name(entity), purpose), |table, column| {
            let definition = column.def();
            let type_name = match definition.get_column_type() {
                ColumnType::BigInteger => self.dialect.pick("bigint", "integer"),
                _ => "text",
            };
            table.with(column.as_str(), type_name, !definition.is_null(), meaning(column.as_str()))
        })
    }

    /// The statements that create whatever is missing.
    pub(crate) fn create(&self) -> Vec<String> {
        self.described().iter().flat_map(|table| self.create_table(table)).collect()
    }

    fn create_table(&self, table: &Entity) -> Vec<String> {
        let (backend, mut create) = (self.dialect.backend(), Table::create());
        create.table(Alias::new(&table.name)).if_not_exists();
        for field in &table.fields {
            let mut column = ColumnDef::new(Alias::new(&field.name));
            column.custom(Alias::new(&field.type_name));
            if field.required {
                column.not_null();
            }
            match (field.name.as_str(), self.dialect) {
                (CHANGE, Dialect::Postgres) => column.default(Expr::cust("pg_current_xact_id()")),
                (CHANGE, Dialect::Sqlite) => column.extra("PRIMARY KEY AUTOINCREMENT"),
                _ => &mut column,
            };
            create.col(column);
        }
        if table.name == self.name(events::Entity) {
            create.foreign_key(
                ForeignKey::create()
                    .from(self.name(events::Entity), events::Column::Game)
                    .to(self.name(games::Entity), games::Column::Id)
                    .on_delete(sea_query::ForeignKeyAction::Cascade),
            );
        }
        let mut lookups = Vec::new();
        for index in &table.indexes {
            let mut key = Index::create();
            index.fields.iter().for_each(|&field| _ = key.col(field));
            match index.kind {
                // AUTOINCREMENT can only be declared on the column.
                IndexKind::Primary if index.fields == [CHANGE] => {}
                IndexKind::Primary => _ = create.primary_key(&mut key),
                IndexKind::Unique => _ = create.index(key.unique()),
                IndexKind::Lookup => {
                    key.name(table.index_name(index)).table(table.name.clone()).if_not_exists();
                    lookups.push(backend.build(&key).sql);
                }
            }
        }
        if self.dialect == Dialect::Sqlite {
            create.extra("STRICT");
        }
        [backend.build(&create).sql].into_iter().chain(lookups).collect()
    }
}

fn meaning(column: &str) -> &'static str {
    let shared = EVENT.iter().map(|column| (column.name, column.meaning));
    let mut shared = shared.chain(SETUP.iter().map(|column| (column.name, column.meaning)));
    match column {
        "data" => "`statistics` or `games`.",
        "version" => "Its format. A release refuses a newer one than it knows.",
        "writer" => "Names one run of one process.",
        "id" | "game" => "The game's id.",
        "created_ms" => "When it was created, in milliseconds since 1970.",
        "sequence" => "The event's place in the log, from 0.",
        _ => (shared.find(|(name, _)| *name == column).map(|(_, meaning)| meaning))
            .or_else(|| Counter::from_key(column).map(Counter::meaning))
            .expect("each other column is an event's, a setup's or a counter"),
    }
}
