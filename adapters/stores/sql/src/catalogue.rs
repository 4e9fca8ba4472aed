//! Columns of the games, with an index for each way of finding them.

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::catalogue::{Catalogue, Section, SortKey};
use checkmate_store_kit::catalogue::{self, CatalogueEntry};
use checkmate_store_kit::codec::GAME;
use checkmate_store_kit::deadline;
use sea_orm::sea_query::{Expr, ExprTrait, Func, Order, Query, UnionType};
use sea_orm::{
    ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait, Statement,
};

use crate::SqlStore;
use crate::connect::cell;
use crate::entities::games::Column;
use crate::entities::{events, games};
use crate::rows::record;
use crate::schema::Tables;

/// Few enough that no player waits long for the transaction.
const ENTERED_AT_ONCE: u64 = 200;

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
                return Ok(());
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
