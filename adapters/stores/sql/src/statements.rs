//! The statements of the formats and the games, built by sea-orm for either dialect.

use checkmate_ports::outbound::game_log::{EventId, EventRecord, SetupRecord};
use checkmate_store_kit::catalogue::{self, CatalogueEntry};
use checkmate_store_kit::codec::{self, EVENT, GAME};
use sea_orm::ActiveValue::Set;
use sea_orm::sea_query::{
    Asterisk, Expr, ExprTrait, Func, InsertStatement, OnConflict, Query, SelectStatement,
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, EntityTrait, Iterable, QueryFilter, QueryOrder, QuerySelect,
    QueryTrait, Select, Statement, StatementBuilder,
};

use crate::entities::{events, formats, games};
use crate::rows::fill;
use crate::schema::{CHANGE, Dialect, Tables};

impl Tables {
    /// Keeps other servers from creating the tables at the same time. SQLite's immediate
    /// transaction is a lock already.
    pub(crate) fn lock_schema(&self) -> Option<Statement> {
        let name = [self.name(formats::Entity)];
        let lock = Expr::cust_with_values("pg_advisory_xact_lock(hashtext($1))", name);
        self.dialect.pick(Some(self.build(Query::select().expr(lock))), None)
    }

    pub(crate) fn find_formats(&self) -> Statement {
        let (catalogue, name) =
            self.dialect.pick(("pg_tables", "tablename"), ("sqlite_schema", "name"));
        let is_in_path = Expr::cust("schemaname = ANY (current_schemas(false))");
        let mut find = Query::select();
        find.column(name).from(catalogue).and_where(Expr::col(name).eq(self.name(formats::Entity)));
        self.build(find.and_where_option(self.dialect.pick(Some(is_in_path), None)))
    }

    pub(crate) fn read_formats(&self) -> Statement {
        self.build(&self.select(formats::Entity::find()))
    }

    pub(crate) fn record_format(&self, data: &str, version: i64) -> Statement {
        let format = formats::ActiveModel { data: Set(data.into()), version: Set(version) };
        let mut raise = OnConflict::column(formats::Column::Data);
        raise.update_column(formats::Column::Version);
        self.build(self.insert(format).on_conflict(raise))
    }

    /// The upgrade has added the marker, so a server needs no right to insert one.
    pub(crate) fn raise_marker(&self, name: &str, number: i64) -> Statement {
        let mut raise = Query::update();
        raise.table(self.name(formats::Entity)).value(formats::Column::Version, number);
        raise.and_where(Expr::col(formats::Column::Data).eq(name));
        self.build(raise.and_where(Expr::col(formats::Column::Version).lt(number)))
    }

    /// Adds those whose ids are free, and returns their ids.
    pub(crate) fn create_games<'a>(
        &self,
        games: impl IntoIterator<Item = (i64, &'a SetupRecord, CatalogueEntry)>,
    ) -> Statement {
        let rows = games.into_iter().map(|(created_ms, setup, entry)| {
            let [white_key, black_key] = entry.players.map(|key| Set(Some(key)));
            let row = games::ActiveModel {
                id: Set(entry.sort_key.game().into()),
                created_ms: Set(created_ms),
                status: Set(Some(catalogue::status(entry.is_over).into())),
                place: Set(Some(entry.sort_key.to_string())),
                white_key,
                black_key,
                event_key: Set(entry.event),
                ..Default::default()
            };
            fill(row, GAME, setup)
        });
        let mut insert = games::Entity::insert_many(rows).into_query();
        insert.into_table(self.name(games::Entity)).returning_col(games::Column::Id);
        self.build(insert.on_conflict(OnConflict::new().do_nothing().to_owned()))
    }

    /// Adds no row if the place is taken, or the event before it is missing or has another token.
    pub(crate) fn append(
        &self,
        game: &str,
        after: Option<EventId>,
        event: &EventRecord,
    ) -> Statement {
        let sequence = Set(codec::sequence_after(after).into());
        let row = events::ActiveModel { game: Set(game.into()), sequence, ..Default::default() };
        let row = fill(row, EVENT, event);
        // SQLite needs a `WHERE` before `ON CONFLICT`, so the first event has one too.
        let may_follow = after.map_or(Expr::cust("true"), |EventId { sequence, token }| {
            let last = events::Entity::find()
                .select_only()
                .column(events::Column::Sequence)
                .filter(events::Column::Game.eq(game))
                .filter(events::Column::Sequence.eq(i64::from(sequence)))
                .filter(events::Column::AppendToken.eq(token));
            Expr::exists(self.select(last))
        });
        let mut values = Query::select();
        values.exprs(
            events::Column::iter().filter_map(|column| row.get(column).into_value()).map(Expr::val),
        );
        let mut insert = Query::insert();
        insert.into_table(self.name(events::Entity)).columns(events::Column::iter());
        insert.select_from(values.and_where(may_follow).take()).expect("each column has a value");
        self.build(insert.on_conflict(OnConflict::new().do_nothing().to_owned()))
    }

    pub(crate) fn read_events(&self, game: &str, from: u32) -> Statement {
        let events = events::Entity::find()
            .filter(events::Column::Game.eq(game))
            .filter(events::Column::Sequence.gte(i64::from(from)))
            .order_by_asc(events::Column::Sequence);
        self.build(&self.select(events))
    }

    pub(crate) fn read_setup(&self, game: &str) -> Statement {
        self.build(&self.select(games::Entity::find_by_id(game)))
    }

    pub(crate) fn feed_position(&self) -> Statement {
        let mut position = Query::select();
        self.build(match self.dialect {
            Dialect::Postgres => {
                position.expr_as(Expr::cust("pg_current_snapshot()::text"), "place")
            }
            Dialect::Sqlite => position
                .expr_as(Expr::cust("CAST(coalesce(max(seq), 0) AS text)"), "place")
                .from("sqlite_sequence")
                .and_where(Expr::col("name").eq(self.name(events::Entity))),
        })
    }

    /// The events that were stored between two positions of the feed.
    pub(crate) fn changes(&self, then: &str, now: &str) -> Statement {
        let change = || Expr::col(CHANGE);
        let is_new = match self.dialect {
            Dialect::Postgres => {
                let of = |function: &str, snapshot| {
                    Func::cust(function.to_owned()).arg(Expr::val(snapshot).cast_as("pg_snapshot"))
                };
                let was_running =
                    Expr::cust_with_expr("ANY (ARRAY(SELECT $1))", of("pg_snapshot_xip", then));
                (change()
                    .gte(of("pg_snapshot_xmax", then))
                    .and(change().lt(of("pg_snapshot_xmax", now))))
                .or(Expr::cust_with_exprs("$1 = $2", [change(), was_running]))
            }
            Dialect::Sqlite => {
                let count = |position| Expr::val(position).cast_as("integer");
                change().gt(count(then)).and(change().lte(count(now)))
            }
        };
        let columns = [events::Column::Game, events::Column::Sequence];
        self.build(
            &self.select(events::Entity::find().select_only().columns(columns).filter(is_new)),
        )
    }

    pub(crate) fn idle_games(&self, before_ms: i64, limit: i64) -> Statement {
        self.build(&self.select(self.idle(before_ms).limit(limit.unsigned_abs())))
    }

    /// Makes appends to the game wait, and waits for those under way. SQLite has one writer anyway.
    pub(crate) fn lock_game(&self, game: &str) -> Statement {
        let game = games::Entity::find_by_id(game).select_only().column(games::Column::Id);
        self.build(&self.select(game.lock_exclusive()))
    }

    pub(crate) fn delete_if_idle(&self, game: &str, before_ms: i64) -> Statement {
        let idle = self.select(self.idle(before_ms).filter(games::Column::Id.eq(game)));
        let is_idle = Expr::col(games::Column::Id).in_subquery(idle);
        self.build(Query::delete().from_table(self.name(games::Entity)).and_where(is_idle))
    }

    /// The ids of the games whose last event is older than `before_ms`.
    fn idle(&self, before_ms: i64) -> Select<games::Entity> {
        let last_ms = events::Entity::find()
            .select_only()
            .column(events::Column::AtMs)
            .filter(Expr::col(events::Column::Game).equals((games::Entity, games::Column::Id)))
            .order_by_desc(events::Column::Sequence)
            .limit(1);
        games::Entity::find()
            .select_only()
            .column(games::Column::Id)
            .filter(games::Column::CreatedMs.lt(before_ms))
            .filter(Expr::from(self.select(last_ms)).lt(before_ms))
    }

    /// The query, on this namespace's table.
    pub(crate) fn select<E: EntityTrait>(&self, select: Select<E>) -> SelectStatement {
        let (mut select, name) = (select.into_query(), self.name(E::default()));
        match self.with_missing_columns(&name) {
            Some(table) => select.from_clear().from_subquery(table, E::default()).take(),
            None => select.from_clear().from_as(name, E::default()).take(),
        }
    }

    /// The table as an upgrade would leave it, if the store is in an earlier format.
    fn with_missing_columns(&self, name: &str) -> Option<SelectStatement> {
        self.missing.first()?;
        let described = self.described().into_iter().find(|table| table.name == name)?;
        let mut table = Query::select();
        table.column(Asterisk).from(described.name.clone());
        for field in described.fields.iter().filter(|field| self.missing.contains(&field.since)) {
            let value = Expr::cust(if field.name == "listed" { "0" } else { "NULL" });
            table.expr_as(value.cast_as(field.type_name.clone()), field.name.clone());
        }
        Some(table)
    }

    pub(crate) fn insert<A: ActiveModelTrait>(&self, row: A) -> InsertStatement {
        A::Entity::insert(row).into_query().into_table(self.name(A::Entity::default())).take()
    }

    pub(crate) fn build(&self, statement: &impl StatementBuilder) -> Statement {
        self.dialect.backend().build(statement)
    }
}
