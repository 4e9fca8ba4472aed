//! The tables of one namespace, and the statements that create them.

use checkmate_domain::tally::Counter;
use checkmate_store_kit::Namespace;
use checkmate_store_kit::codec::{EVENT, GAME, Kind, LISTING};
use checkmate_store_kit::format::Step;
use checkmate_store_kit::model::{self, Entity, Field, IndexKind};
use sea_orm::sea_query::{
    self, Alias, ColumnDef, ConditionalStatement, Expr, ForeignKey, Index, Table,
};
use sea_orm::{ColumnTrait, ColumnType, DbBackend, EntityTrait, IdenStatic, Iterable};

use crate::entities::{events, formats, games, marks, totals, writers};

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
    /// The steps that the store has not taken, if it is only read.
    pub(crate) missing: Vec<Step>,
}

impl Tables {
    pub(crate) fn new(dialect: Dialect, namespace: &Namespace) -> Self {
        Self { dialect, namespace: namespace.clone(), missing: Vec::new() }
    }

    /// The real name of an entity's table.
    pub(crate) fn name(&self, entity: impl EntityTrait) -> String {
        format!("{}_{}", self.namespace, entity.table_name())
    }

    /// Each table, with its keys and what it is for.
    pub(crate) fn described(&self) -> [Entity; 6] {
        let dialect = self.dialect;
        [
            self.describe(formats::Entity, "The format version of each kind of data.").index(
                IndexKind::Primary,
                &["data"],
                "One row for each.",
            ),
            self.describe(
                writers::Entity,
                model::writers::MEANING,
            )
            .index(
                IndexKind::Primary,
                &["writer"],
                "Turns a repeated insert into an update.",
            )
            .since(Step::Days)
            .index(IndexKind::Lookup, &["day"], "Finds a day's writers.")
            .since(Step::Sums)
            .index(IndexKind::Lookup, &["running"], "Finds the few that are running. It has no others."),
            Entity::new("table", self.name(totals::Entity), "The sums of the writers that are not running, which triggers keep.")
                .since(Step::Sums)
                .field("period", "text", "`all`, or a day in UTC, such as `2026-12-25`.")
                .counters(dialect.pick("bigint", "integer"))
                .index(IndexKind::Primary, &["period"], "Finds all time, or a range of days."),
            self.describe(games::Entity, "How each game was set up, and its entry in the catalogue. A trigger on the events sets `status`.")
                .index(IndexKind::Primary, &["id"], "Finds a game.")
                .index(
                    IndexKind::Lookup,
                    &["created_ms"],
                    "Keeps retention away from recent games.",
                )
                .since(Step::Catalogue)
                .catalogue("text"),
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
            Entity::new("table", self.name(marks::Entity), model::marks::MEANING)
                .marks(|kind| if kind == Kind::Text { "text" } else { dialect.pick("bigint", "integer") })
                .index(IndexKind::Primary, &["list", "name"], "Finds a mark, and keeps a list in order."),
        ]
    }

    fn describe<E: EntityTrait>(&self, entity: E, purpose: &'static str) -> Entity {
        // Those columns are described alike for every store that has them.
        let catalogue = Entity::new("", "", "").catalogue("");
        let is_own =
            |column: &E::Column| catalogue.fields.iter().all(|it| it.name != column.as_str());
        let table = Entity::new("table", self.name(entity), purpose);
        let table = E::Column::iter().filter(is_own).fold(table, |table, column| {
            let (name, definition) = (column.as_str(), column.def());
            let type_name = match definition.get_column_type() {
                ColumnType::BigInteger => self.dialect.pick("bigint", "integer"),
                _ => "text",
            };
            table.since(step_of(name)).with(name, type_name, !definition.is_null(), meaning(name))
        });
        table.since(Step::First)
    }

    /// The statements of one step.
    pub(crate) fn statements(&self, step: Step) -> Vec<String> {
        // First, so that the events are locked before the games, as an append locks them.
        let mut statements =
            if step == Step::Catalogue { self.ending_trigger() } else { Vec::new() };
        let backend = self.dialect.backend();
        for table in self.described() {
            if table.is_created_in(step) {
                statements.push(self.create_table(&table, step));
            } else {
                statements.extend(table.fields_of(step).map(|field| {
                    let mut alter = Table::alter();
                    backend
                        .build(alter.table(table.name.clone()).add_column(self.column(field)))
                        .sql
                }));
            }
            for index in table.indexes_of(step).filter(|index| index.kind == IndexKind::Lookup) {
                let mut key = Index::create();
                index.fields.iter().for_each(|&field| _ = key.col(field));
                key.name(table.index_name(index)).table(table.name.clone()).if_not_exists();
                if index.fields == ["running"] {
                    key.and_where(is_running());
                }
                statements.push(backend.build(&key).sql);
            }
        }
        if step == Step::Sums {
            statements.extend(self.summing());
        }
        statements
    }

    /// The database marks a game as over, so that it is marked whichever release ends it.
    fn ending_trigger(&self) -> Vec<String> {
        let (games, events) = (self.name(games::Entity), self.name(events::Entity));
        let trigger = format!(
            "CREATE TRIGGER {games}_end AFTER INSERT ON {events}\nFOR EACH ROW WHEN (NEW.result IS NOT NULL)"
        );
        let update = format!(
            "UPDATE {games} SET status = 'over' WHERE id = NEW.game AND coalesce(status, '') <> 'over';"
        );
        match self.dialect {
            Dialect::Postgres => vec![
                format!(
                    "CREATE OR REPLACE FUNCTION {games}_end() RETURNS trigger LANGUAGE plpgsql\nSET search_path FROM CURRENT AS $$\nBEGIN {update} RETURN NULL; END $$"
                ),
                format!("{trigger} EXECUTE FUNCTION {games}_end()"),
            ],
            Dialect::Sqlite => vec![format!("{trigger}\nBEGIN {update} END")],
        }
    }

    fn column(&self, field: &Field) -> ColumnDef {
        let mut column = ColumnDef::new(Alias::new(&field.name));
        column.custom(Alias::new(&field.type_name));
        if field.required {
            column.not_null();
        }
        match (field.name.as_str(), self.dialect) {
            (CHANGE, Dialect::Postgres) => column.default(Expr::cust("pg_current_xact_id()")),
            (CHANGE, Dialect::Sqlite) => column.extra("PRIMARY KEY AUTOINCREMENT"),
            ("listed" | "running", _) => column.default(0),
            ("place" | "day" | "period", Dialect::Postgres) => column.extra(r#"COLLATE "C""#),
            _ => &mut column,
        };
        column
    }

    fn create_table(&self, table: &Entity, step: Step) -> String {
        let mut create = Table::create();
        create.table(Alias::new(&table.name)).if_not_exists();
        table.fields_of(step).for_each(|field| _ = create.col(self.column(field)));
        if table.name == self.name(events::Entity) {
            create.foreign_key(
                ForeignKey::create()
                    .from(self.name(events::Entity), events::Column::Game)
                    .to(self.name(games::Entity), games::Column::Id)
                    .on_delete(sea_query::ForeignKeyAction::Cascade),
            );
        }
        for index in table.indexes_of(step) {
            let mut key = Index::create();
            index.fields.iter().for_each(|&field| _ = key.col(field));
            match index.kind {
                // AUTOINCREMENT can only be declared on the column.
                IndexKind::Primary if index.fields != [CHANGE] => _ = create.primary_key(&mut key),
                IndexKind::Unique => _ = create.index(key.unique()),
                _ => {}
            }
        }
        if self.dialect == Dialect::Sqlite {
            create.extra("STRICT");
        }
        self.dialect.backend().build(&create).sql
    }
}

/// The condition of the writers' partial index. With a parameter, a query could not use that.
pub(crate) fn is_running() -> Expr {
    Expr::cust("running = 1")
}

fn step_of(column: &str) -> Step {
    match column {
        "day" => Step::Days,
        "running" => Step::Sums,
        _ if LISTING.iter().any(|listing| listing.name == column) => Step::Catalogue,
        _ => Step::First,
    }
}

fn meaning(column: &str) -> &'static str {
    let shared = EVENT.iter().map(|column| (column.name, column.meaning));
    let mut shared = shared.chain(GAME.iter().map(|column| (column.name, column.meaning)));
    match column {
        "data" => {
            "`statistics`, `games`, or `rekeyed_ms`, the marker of an upgrade from format 2. In SQLite also `stamp`, a number that shows a server when another file is copied over its own."
        }
        "version" => {
            "Its format, or the marker's time: the greatest integer once every game has its new search keys. A release refuses a newer format than it knows."
        }
        "writer" => model::writers::ID,
        "day" => model::writers::DAY,
        "running" => {
            "1 while a server raises it without the sums, which then leave it out. Otherwise 0."
        }
        "id" | "game" => "The game's id.",
        "created_ms" => "When it was created, in milliseconds since 1970.",
        "sequence" => "The event's place in the log, from 0.",
        _ => (shared.find(|(name, _)| *name == column).map(|(_, meaning)| meaning))
            .or_else(|| Counter::from_key(column).map(Counter::meaning))
            .expect("each other column is an event's, a setup's or a counter"),
    }
}
