//! Pages in the order of the keys, and games by the hundred in one transaction.

use std::collections::{HashMap, HashSet};

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::backup::{BackupStore, GameRecord, Page};
use checkmate_ports::outbound::game_log::EventRecord;
use checkmate_ports::outbound::statistics::WriterRecord;
use checkmate_store_kit::backup::{self, PAGE};
use checkmate_store_kit::catalogue::CatalogueEntry;
use checkmate_store_kit::codec::{self, EVENT, GAME, Kind, Value};
use checkmate_store_kit::deadline;
use sea_orm::sea_query::{Asterisk, Expr, ExprTrait, Query};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, Iterable, QueryFilter, QueryOrder, QueryResult,
    QuerySelect, Statement,
};

use crate::SqlStore;
use crate::connect::cell;
use crate::entities::{events, games, writers};
use crate::rows::{record, value};
use crate::schema::Tables;

/// How many events one statement adds. With few sizes, each is prepared once.
const ROWS_AT_ONCE: [usize; 4] = [512, 64, 8, 1];

#[async_trait]
impl BackupStore for SqlStore {
    async fn writers(&self, cursor: Option<&str>) -> StoreResult<Page<WriterRecord>> {
        if cursor.is_none() {
            self.database.check_integrity().await?;
        }
        let rows = self.database.query(self.tables.writers_after(cursor.unwrap_or_default()));
        let writer = |row: &QueryResult| {
            let id = codec::parse("writer", &cell::<String>(row, "writer")?)?;
            let day = cell::<Option<String>>(row, "day")?.map(|day| codec::parse("day", &day));
            Ok(WriterRecord {
                id,
                day: day.transpose()?,
                totals: codec::tally(|key| cell(row, key))?,
            })
        };
        let writers = deadline::call(rows).await?.iter().map(writer).collect::<Result<_, _>>()?;
        Ok(backup::in_order(writers, |writer| writer.id.to_string()))
    }

    async fn games(&self, cursor: Option<&str>) -> StoreResult<Page<GameRecord>> {
        let setups = self.database.find(self.tables.games_after(cursor.unwrap_or_default()));
        let setups = deadline::call(setups).await?;
        let Page { items: setups, next } =
            backup::in_order(setups, |it: &games::Model| it.id.clone());
        let Some((first, last)) = setups.first().zip(setups.last()) else {
            return Ok(Page { items: Vec::new(), next });
        };
        let rows = self.database.query(self.tables.events_between(&first.id, &last.id));
        let mut logs = HashMap::<String, Vec<_>>::new();
        for row in deadline::within(deadline::OPEN, rows).await? {
            let game = row.try_get_by_index(0).map_err(|_| codec::damaged("game"))?;
            logs.entry(game).or_default().push(event(&row)?);
        }
        let mut items = Vec::new();
        for setup in setups {
            let Some(mut events) = logs.remove(&setup.id) else { continue };
            events[0].setup = Some(Box::new(
                record(GAME, &setup).map_err(|error| backup::in_game(&setup.id, error))?,
            ));
            items.push(GameRecord { id: setup.id, events });
        }
        Ok(Page { items, next })
    }

    async fn count_games(&self) -> StoreResult<Option<u64>> {
        let games = games::Entity::find().select_only().column_as(Expr::col(Asterisk).count(), "n");
        let count = self.database.query(self.tables.build(&self.tables.select(games)));
        let rows = deadline::call(count).await?;
        rows.first().map(|row| codec::unsigned("n", cell(row, "n")?)).transpose()
    }

    async fn add_games(&self, games: &[GameRecord]) -> StoreResult<Vec<bool>> {
        if games.is_empty() {
            return Ok(Vec::new());
        }
        let (mut setups, mut logs) = (Vec::new(), Vec::new());
        for GameRecord { id, events } in games {
            let entry = CatalogueEntry::of(id, events)?;
            setups.extend(events[0].setup.as_deref().map(|setup| (events[0].at_ms, setup, entry)));
            let mut values = Vec::new();
            for (sequence, event) in (0_i64..).zip(events) {
                values.extend([id.into(), sequence.into()]);
                values.extend(EVENT.iter().map(|column| value(column, event)));
            }
            logs.push((id.clone(), values));
        }
        let (tables, create) = (self.tables.clone(), self.tables.create_games(setups));
        let added = self.database.transact(|database| async move {
            let transaction = database.begin().await?;
            let added = transaction.query_all_raw(create).await?;
            let added: HashSet<String> =
                added.iter().map(|row| row.try_get_by_index(0)).collect::<Result<_, _>>()?;
            let new_logs = logs.into_iter().filter(|(id, _)| added.contains(id));
            let mut values =
                new_logs.flat_map(|(_, values)| values).collect::<Vec<_>>().into_iter();
            for rows in ROWS_AT_ONCE {
                let (insert, size) = (tables.add_events(rows), rows * (2 + EVENT.len()));
                while values.len() >= size {
                    let values = values.by_ref().take(size);
                    let insert =
                        Statement::from_sql_and_values(insert.db_backend, &insert.sql, values);
                    transaction.execute_raw(insert).await?;
                }
            }
            transaction.commit().await.map(|()| added)
        });
        let added = self.database.in_turn(added).await?;
        Ok(games.iter().map(|game| added.contains(&game.id)).collect())
    }
}

/// By position, since finding millions of cells by name would take most of an export's time.
fn event(row: &QueryResult) -> StoreResult<EventRecord> {
    let mut index = 1;
    codec::decode(EVENT, |column| {
        index += 1;
        let cell = match column.kind {
            Kind::Text => row.try_get_by_index(index).map(|it: Option<_>| it.map(Value::Text)),
            Kind::Integer => {
                row.try_get_by_index(index).map(|it: Option<_>| it.map(Value::Integer))
            }
        };
        cell.map_err(|_| codec::damaged(column.name))
    })
}

impl Tables {
    fn writers_after(&self, id: &str) -> Statement {
        let key = writers::Column::Writer;
        let writers = writers::Entity::find().filter(key.gt(id)).order_by_asc(key);
        self.build(&self.select(writers.limit(PAGE as u64)))
    }

    pub(crate) fn games_after(&self, id: &str) -> Statement {
        let key = games::Column::Id;
        let games = games::Entity::find().filter(key.gt(id)).order_by_asc(key);
        self.build(&self.select(games.limit(PAGE as u64)))
    }

    pub(crate) fn events_between(&self, first: &str, last: &str) -> Statement {
        let events = events::Entity::find()
            .filter(events::Column::Game.between(first, last))
            .order_by_asc(events::Column::Game)
            .order_by_asc(events::Column::Sequence);
        self.build(&self.select(events))
    }

    /// Its values are those of each row's columns, in order.
    pub(crate) fn add_events(&self, rows: usize) -> Statement {
        let mut insert = Query::insert();
        insert.into_table(self.name(events::Entity)).columns(events::Column::iter());
        insert.values_from_panic((0..rows).map(|_| events::Column::iter().map(|_| Expr::val(0))));
        self.build(&insert)
    }
}
