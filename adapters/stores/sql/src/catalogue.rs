//! Columns of the games, with an index for each way of finding them.

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::catalogue::{Catalogue, Section, SortKey};
use checkmate_store_kit::catalogue::{self, CatalogueEntry, Repair};
use checkmate_store_kit::codec::GAME;
use checkmate_store_kit::deadline;
use sea_orm::sea_query::{Expr, ExprTrait, Func, Order, Query, UnionType};
use sea_orm::{
    ColumnTrait, EntityTrait, IdenStatic, QueryFilter, QueryOrder, QueryResult, QuerySelect,
    QueryTrait, Statement,
};

use crate::SqlStore;
use crate::connect::cell;
use crate::entities::games::Column;
use crate::entities::{events, games};
use crate::rows::record;
use crate::schema::Tables;

/// Few enough that no player waits long for the transaction.
const ENTERED_AT_ONCE: u64 = 200;

const KEYS: [Column; 3] = [Column::WhiteKey, Column::BlackKey, Column::EventKey];

#[async_trait]
impl Catalogue for SqlStore {
    async fn find(
        &self,
        section: &Section,
        after: Option<&SortKey>,
        limit: usize,
    ) -> StoreResult<Vec<SortKey>> {
        let find = self.tables.find(section, catalogue::bound(after), limit as u64);
        let rows = self.database.ask(find).await?;
        rows.iter().map(|row| cell::<String>(row, "place")?.parse()).collect()
    }

    /// An entry is part of its game's row, and a trigger keeps its status.
    async fn correct(&self, _section: &Section, _place: &SortKey) -> StoreResult<()> {
        Ok(())
    }

    async fn catch_up(&self) -> StoreResult<()> {
        loop {
            let missing: Vec<games::Model> =
                deadline::call(self.database.find(self.tables.uncatalogued())).await?;
            if missing.is_empty() {
                return catalogue::catch_up(self).await;
            }
            let enter = |game: &games::Model| {
                Ok(self.tables.enter(CatalogueEntry::new(
                    &game.id,
                    game.created_ms,
                    &record(GAME, game)?,
                )))
            };
            let entries = missing.iter().map(enter).collect::<Result<_, _>>()?;
            self.database.in_turn(self.database.execute_all(entries)).await?;
        }
    }
}

#[async_trait]
impl Repair for SqlStore {
    async fn recorded(&self) -> StoreResult<Vec<(String, i64)>> {
        deadline::call(self.database.recorded(&self.tables)).await
    }

    async fn record(&self, name: &str, number: i64) -> StoreResult<()> {
        let raise = self.tables.raise_marker(name, number);
        deadline::call(self.database.execute(raise)).await.map(drop)
    }

    /// Only the time of a game's creation has an index, and a game's keys do not change after it.
    async fn changed_between(
        &self,
        from_ms: i64,
        to_ms: i64,
        limit: usize,
    ) -> StoreResult<Vec<String>> {
        let created = self.tables.created_between(from_ms, to_ms, limit as u64);
        self.database.ask(created).await?.iter().map(|row| cell(row, "id")).collect()
    }

    async fn with_former_keys(&self, games: &[String]) -> StoreResult<Vec<String>> {
        let rows = self.database.ask(self.tables.keys(games)).await?;
        let has_former_key = |row: &&QueryResult| {
            let mut keys = KEYS.iter().flat_map(|key| cell::<String>(row, key.as_str()));
            keys.any(|key| catalogue::is_former_key(&key))
        };
        rows.iter().filter(has_former_key).map(|row| cell(row, "id")).collect()
    }

    async fn enter(&self, entry: &CatalogueEntry) -> StoreResult<()> {
        let enter = self.database.execute(self.tables.enter(entry.clone()));
        self.database.in_turn(deadline::call(enter)).await.map(drop)
    }
}

impl Tables {
    pub(crate) fn find(&self, section: &Section, before: &str, limit: u64) -> Statement {
        let newest = games::Entity::find()
            .select_only()
            .column(Column::Place)
            .filter(Column::Status.eq(catalogue::status(section.is_over)))
            .filter(Column::Listed.eq(i64::from(section.is_listed)))
            .filter(Column::Place.lt(before))
            .apply_if(section.event.clone(), |games, event| {
                games.filter(Column::EventKey.eq(event))
            })
            .order_by_desc(Column::Place)
            .limit(limit);
        let Some(player) = &section.player else { return self.build(&self.select(newest)) };
        // An `OR` would sort all of the player's games. This reads the end of two indexes.
        let [mut white, black] = [Column::WhiteKey, Column::BlackKey].map(|seat| {
            let games = self.select(newest.clone().filter(seat.eq(player)));
            Query::select().column(Column::Place).from_subquery(games, seat).take()
        });
        white.union(UnionType::Distinct, black).order_by(Column::Place, Order::Desc).limit(limit);
        self.build(&white)
    }

    /// Games from format 1 that are not yet entered.
    pub(crate) fn uncatalogued(&self) -> Statement {
        let games = games::Entity::find().filter(Column::WhiteKey.is_null());
        self.build(&self.select(games.limit(ENTERED_AT_ONCE)))
    }

    pub(crate) fn created_between(&self, from_ms: i64, to_ms: i64, limit: u64) -> Statement {
        let ids = games::Entity::find().select_only().column(Column::Id).limit(limit);
        let ids = ids.filter(Column::CreatedMs.gte(from_ms)).filter(Column::CreatedMs.lt(to_ms));
        self.build(&self.select(ids))
    }

    pub(crate) fn keys(&self, games: &[String]) -> Statement {
        let keys = games::Entity::find().select_only().column(Column::Id).columns(KEYS);
        self.build(&self.select(keys.filter(Column::Id.is_in(games))))
    }

    /// The trigger has set the status of a game that ended after the upgrade.
    pub(crate) fn enter(&self, entry: CatalogueEntry) -> Statement {
        let game = entry.sort_key.game();
        let ending = events::Entity::find()
            .select_only()
            .column(events::Column::Sequence)
            .filter(events::Column::Game.eq(game))
            .filter(events::Column::Result.is_not_null());
        let status = Expr::case(Expr::exists(self.select(ending)), catalogue::status(true))
            .finally(catalogue::status(false));
        let [white, black] = entry.players;
        let mut update = Query::update();
        update.table(self.name(games::Entity)).and_where(Expr::col(Column::Id).eq(game));
        self.build(update.values([
            (Column::Status, Func::coalesce([Expr::col(Column::Status), status.into()]).into()),
            (Column::Place, entry.sort_key.as_str().into()),
            (Column::WhiteKey, white.into()),
            (Column::BlackKey, black.into()),
            (Column::EventKey, entry.event.into()),
        ]))
    }
}
