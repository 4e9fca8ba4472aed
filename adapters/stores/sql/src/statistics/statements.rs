//! The statements of the statistics, built by sea-orm for either dialect.

use checkmate_domain::tally::Counter;
use sea_orm::sea_query::{BinOper, Expr, ExprTrait, Func, OnConflict, Query, UnionType};
use sea_orm::{ColumnTrait, EntityTrait, IdenStatic, Iterable, Statement};

use crate::entities::{totals, writers};
use crate::schema::{Tables, is_running};
use crate::sums::ALL_TIME;

impl Tables {
    /// Its value is a JSON array with a row for each writer, so that any number share one prepared
    /// statement. A row is the writer, a count for each counter, and the day.
    pub(crate) fn save(&self) -> Statement {
        let (table, day) = (self.name(writers::Entity), writers::Column::Day);
        let both = |column| [table.clone(), "excluded".into()].map(|it| Expr::col((it, column)));
        let (mut rows, mut raise) = (Query::select(), OnConflict::column(writers::Column::Writer));
        let columns = writers::Column::iter().filter(|it| !matches!(it, writers::Column::Running));
        for (place, column) in columns.clone().enumerate() {
            let cell = Expr::cust(format!("value ->> {place}"));
            if Counter::from_key(column.as_str()).is_some() {
                rows.expr(cell.cast_as("bigint"));
                raise.value(column, Func::greatest(both(column)));
            } else {
                rows.expr(cell);
            }
        }
        let [first_day, day] = both(day);
        raise.action_and_where(first_day.binary(BinOper::Custom("IS NOT DISTINCT FROM"), day));
        let each = self.dialect.pick(
            Func::cust("jsonb_array_elements").arg(Expr::val("[]").cast_as("jsonb")),
            Func::cust("json_each").arg("[]"),
        );
        // SQLite needs a `WHERE` before `ON CONFLICT`.
        rows.from_function(each, "given").and_where(Expr::cust("true"));
        let mut insert = Query::insert();
        insert.into_table(table.clone()).columns(columns);
        self.build(insert.select_from(rows).expect("each column has a value").on_conflict(raise))
    }

    /// Changes nothing, and needs the rights that the triggers need.
    pub(crate) fn touch_totals(&self) -> Statement {
        let (table, period) = (self.name(totals::Entity), totals::Column::Period);
        let (mut nothing, mut touch) = (Query::select(), Query::insert());
        nothing.column(period).from(table.clone()).and_where(Expr::cust("false"));
        touch.into_table(table).columns([period]).select_from(nothing).expect("it has one column");
        self.build(touch.on_conflict(OnConflict::column(period).update_column(period).to_owned()))
    }

    pub(crate) fn saved(&self, writer: &str) -> Statement {
        self.build(&self.select(writers::Entity::find_by_id(writer)))
    }

    /// Its values are a count for each counter, and the writer.
    pub(crate) fn raise_running(&self) -> Statement {
        let mut raise = Query::update();
        for key in Counter::ALL.iter().map(|counter| counter.key()) {
            raise.value(key, Func::greatest([Expr::col(key), Expr::val(0_i64)]));
        }
        raise.and_where(Expr::col(writers::Column::Writer).eq("")).and_where(is_running());
        self.build(raise.table(self.name(writers::Entity)))
    }

    pub(crate) fn start_running(&self, writer: &str) -> Statement {
        self.set_running(1, Expr::col(writers::Column::Writer).eq(writer))
    }

    /// Puts a writer in the sums, and with it any of a day before `today`, whose process has ended.
    pub(crate) fn stop_running(&self, writer: &str, today: &str) -> Statement {
        let is_over = Expr::col(writers::Column::Writer)
            .eq(writer)
            .or(Expr::col(writers::Column::Day).lt(today));
        self.set_running(0, is_running().and(is_over))
    }

    fn set_running(&self, running: i64, condition: Expr) -> Statement {
        let mut set = Query::update();
        set.table(self.name(writers::Entity)).value(writers::Column::Running, running);
        self.build(set.and_where(condition))
    }

    pub(crate) fn totals(&self) -> Statement {
        self.sums(totals::Column::Period.eq(ALL_TIME), is_running())
    }

    pub(crate) fn days(&self, first: &str, last: &str) -> Statement {
        let running = is_running().and(writers::Column::Day.between(first, last));
        self.sums(totals::Column::Period.between(first, last), running)
    }

    /// Some sums and some running writers, in one statement and so of one moment.
    fn sums(&self, periods: Expr, running: Expr) -> Statement {
        let mut writers = self.select(writers::Entity::find());
        writers
            .clear_selects()
            .column(writers::Column::Day)
            .columns(Counter::ALL.iter().map(|it| it.key()));
        let mut sums = self.select(totals::Entity::find());
        self.build(sums.and_where(periods).union(UnionType::All, writers.and_where(running).take()))
    }
}
