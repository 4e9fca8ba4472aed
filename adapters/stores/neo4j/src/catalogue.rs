//! Properties of each game's node, with a composite index for each way of finding it. A node for
//! each name would need all of its games sorted for every page.

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::catalogue::{Catalogue, Section, SortKey};
use checkmate_store_kit::catalogue::{self, CatalogueEntry, Repair};
use checkmate_store_kit::{codec, deadline};
use neo4rs::{BoltMap, BoltType, Query, Row, query};

use crate::Neo4jStore;

#[async_trait]
impl Catalogue for Neo4jStore {
    async fn find(
        &self,
        section: &Section,
        after: Option<&SortKey>,
        limit: usize,
    ) -> StoreResult<Vec<SortKey>> {
        let find = Query::new(self.cypher.find(section))
            .param("status", catalogue::status(section.is_over))
            .param("listed", i64::from(section.is_listed))
            .param("player", section.player.clone())
            .param("event", section.event.clone())
            .param("before", catalogue::bound(after))
            .param("limit", codec::signed(limit));
        self.texts(find, "place").await?.iter().map(|sort_key| sort_key.parse()).collect()
    }

    async fn correct(&self, section: &Section, sort_key: &SortKey) -> StoreResult<()> {
        catalogue::correct(self, section, sort_key).await
    }

    async fn catch_up(&self) -> StoreResult<()> {
        catalogue::catch_up(self).await
    }
}

#[async_trait]
impl Repair for Neo4jStore {
    async fn recorded(&self) -> StoreResult<Vec<(String, i64)>> {
        deadline::call(self.database.recorded(&self.cypher)).await
    }

    async fn record(&self, name: &str, number: i64) -> StoreResult<()> {
        self.database.ask(self.cypher.record(name, number)).await.map(drop)
    }

    async fn changed_between(
        &self,
        from_ms: i64,
        to_ms: i64,
        limit: usize,
    ) -> StoreResult<Vec<String>> {
        let bounds = [("from", from_ms), ("to", to_ms), ("limit", codec::signed(limit))];
        self.texts(query(&self.cypher.changed_between).params(bounds), "id").await
    }

    async fn with_former_keys(&self, games: &[String]) -> StoreResult<Vec<String>> {
        let rows = self.database.ask(query(&self.cypher.keys).param("games", games)).await?;
        let has_former_key = |row: &&Row| {
            row.get::<Vec<&str>>("keys").into_iter().flatten().any(catalogue::is_former_key)
        };
        let games = rows.iter().filter(has_former_key);
        games.map(|row| row.get("id").map_err(|_| codec::damaged("id"))).collect()
    }

    async fn enter(&self, entry: &CatalogueEntry) -> StoreResult<()> {
        let enter = with_entry(query(&self.cypher.enter), entry);
        self.database.ask(enter).await.map(drop)
    }
}

impl Neo4jStore {
    /// One column of a query's answer.
    pub(crate) async fn texts(&self, query: Query, column: &str) -> StoreResult<Vec<String>> {
        let rows = self.database.ask(query).await?;
        rows.iter().map(|row| row.get(column).map_err(|_| codec::damaged(column))).collect()
    }
}

/// Sets `$game`, `$status` and `$entry`.
pub(crate) fn with_entry(query: Query, entry: &CatalogueEntry) -> Query {
    let [white, black] = entry.players.clone();
    let fields: [(_, BoltType); _] = [
        ("listed", i64::from(entry.is_listed).into()),
        ("place", entry.sort_key.as_str().into()),
        ("white_key", white.into()),
        ("black_key", black.into()),
        ("event_key", entry.event.clone().into()),
    ];
    let fields: BoltMap = fields.into_iter().map(|(name, value)| (name.into(), value)).collect();
    let query = query.param("game", entry.sort_key.game()).param("entry", BoltType::Map(fields));
    query.param("status", catalogue::status(entry.is_over))
}
