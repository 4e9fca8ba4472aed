//! Fields of each game's own document, with a compound index for each way of finding it.

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::catalogue::{Catalogue, Section, SortKey};
use checkmate_store_kit::catalogue::{self, CatalogueEntry, Repair};
use checkmate_store_kit::codec;
use mongodb::bson::{Bson, Document, doc};
use mongodb::options::{FindOptions, Hint};

use crate::connect::{integer, text};
use crate::{MongoStore, schema};

#[async_trait]
impl Catalogue for MongoStore {
    async fn find(
        &self,
        section: &Section,
        after: Option<&SortKey>,
        limit: usize,
    ) -> StoreResult<Vec<SortKey>> {
        let (request, index) = schema::find(section, catalogue::bound(after));
        let newest = FindOptions::builder().sort(doc! { "place": -1 }).hint(Hint::Keys(index));
        let newest = newest.limit(codec::signed(limit.max(1))).build();
        let games = self.database.find_with(&self.database.games, request, newest).await?;
        games.iter().take(limit).map(|game| text(game, "place")?.parse()).collect()
    }

    async fn correct(&self, section: &Section, sort_key: &SortKey) -> StoreResult<()> {
        catalogue::correct(self, section, sort_key).await
    }

    async fn catch_up(&self) -> StoreResult<()> {
        catalogue::catch_up(self).await
    }
}

#[async_trait]
impl Repair for MongoStore {
    async fn recorded(&self) -> StoreResult<Vec<(String, i64)>> {
        let formats = self.database.find(&self.database.formats, Default::default(), None).await?;
        formats.iter().map(|it| Ok((text(it, "_id")?, integer(it, "version")?))).collect()
    }

    async fn record(&self, name: &str, number: i64) -> StoreResult<()> {
        let (database, record) = (&self.database, schema::record(name, number));
        // Of two racing inserts one loses, and is then an update.
        while !database.update(&database.formats, record.clone(), true).await? {}
        Ok(())
    }

    async fn changed_between(
        &self,
        from_ms: i64,
        to_ms: i64,
        limit: usize,
    ) -> StoreResult<Vec<String>> {
        let changed = schema::changed_between(from_ms.into(), to_ms.into());
        // To MongoDB a limit of zero is no limit.
        let most = Some(codec::signed(limit.max(1)));
        let games = self.database.find(&self.database.games, changed, most).await?;
        games.iter().take(limit).map(|game| text(game, "_id")).collect()
    }

    async fn with_former_keys(&self, games: &[String]) -> StoreResult<Vec<String>> {
        let games = self.database.find(&self.database.games, schema::keys(games), None).await?;
        let has_former_key = |game: &&Document| {
            let keys = game.get_array("players").into_iter().flatten().chain(game.get("event_key"));
            keys.filter_map(Bson::as_str).any(catalogue::is_former_key)
        };
        games.iter().filter(has_former_key).map(|game| text(game, "_id")).collect()
    }

    async fn enter(&self, entry: &CatalogueEntry) -> StoreResult<()> {
        self.database.update(&self.database.games, schema::enter(entry), false).await.map(drop)
    }
}
