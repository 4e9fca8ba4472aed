//! Pages of whole documents, in the order of their ids.

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::backup::{BackupStore, GameRecord, Page};
use checkmate_ports::outbound::statistics::WriterRecord;
use checkmate_store_kit::backup::{self, PAGE};
use mongodb::Collection;
use mongodb::bson::{Document, doc};
use mongodb::options::FindOptions;

use crate::MongoStore;
use crate::connect::text;
use crate::games::decode_log;
use crate::statistics::record;

#[async_trait]
impl BackupStore for MongoStore {
    async fn writers(&self, cursor: Option<&str>) -> StoreResult<Page<WriterRecord>> {
        self.page(&self.database.writers, cursor, |_, writer| record(writer)).await
    }

    async fn games(&self, cursor: Option<&str>) -> StoreResult<Page<GameRecord>> {
        let game = |id: String, game: &_| {
            let events = decode_log(game, 0).map_err(|error| backup::in_game(&id, error))?;
            Ok(GameRecord { id, events })
        };
        self.page(&self.database.games, cursor, game).await
    }

    async fn count_games(&self) -> StoreResult<Option<u64>> {
        self.database.count_games().await.map(Some)
    }

    async fn add_games(&self, games: &[GameRecord]) -> StoreResult<Vec<bool>> {
        self.database.check_formats().await?;
        backup::each(games, |game| self.push(&game.id, None, &game.events)).await
    }
}

impl MongoStore {
    async fn page<T>(
        &self,
        collection: &Collection<Document>,
        cursor: Option<&str>,
        decode: impl Fn(String, &Document) -> StoreResult<T>,
    ) -> StoreResult<Page<T>> {
        let later = (doc! { "_id": { "$gt": cursor.unwrap_or_default() } }, Document::new());
        let in_order = FindOptions::builder().sort(doc! { "_id": 1 }).limit(PAGE as i64).build();
        let documents = self.database.find_with(collection, later, in_order).await?;
        let Page { items, next } =
            backup::in_order(documents, |it| text(it, "_id").unwrap_or_default());
        let items = items.iter().map(|document| decode(text(document, "_id")?, document));
        Ok(Page { items: items.collect::<Result<_, _>>()?, next })
    }
}
