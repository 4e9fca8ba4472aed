//! Pages by Redis's own cursors, which hold up no other client.

use async_trait::async_trait;
use checkmate_ports::outbound::archive::{Archive, GameRecord, Page, WriterRecord};
use checkmate_ports::outbound::store::StoreError;
use checkmate_store_kit::archive::{self, PAGE};
use checkmate_store_kit::codec;
use deadpool_redis::redis::cmd;

use crate::RedisStore;
use crate::schema::one;
use crate::statistics::{Fields, tally};

const START: &str = "0";

#[async_trait]
impl Archive for RedisStore {
    async fn writers(&self, cursor: Option<&str>) -> Result<Page<WriterRecord>, StoreError> {
        let mut scan = self.scripts.scan.key(&self.keys.formats);
        scan.arg(cursor.unwrap_or(START)).arg(self.keys.writer("*"));
        let (next, keys): (String, Vec<String>) = self.database.invoke(&scan).await?;
        let writer = |(key, fields): (&String, Fields)| {
            let id = codec::parse("writer", key.rsplit(':').next().unwrap_or_default())?;
            let day = fields.get("day").map(|day| codec::parse("day", day)).transpose()?;
            Ok(WriterRecord::new(id, day, tally(&fields)?))
        };
        let writers = keys.iter().zip(self.hashes(keys.clone()).await?).map(writer);
        Ok(page(writers.collect::<Result<_, _>>()?, next))
    }

    async fn games(&self, cursor: Option<&str>) -> Result<Page<GameRecord>, StoreError> {
        let mut scan = cmd("ZSCAN");
        scan.arg(&self.keys.activity).arg(cursor.unwrap_or(START)).arg("COUNT").arg(PAGE);
        let ((next, games),): ((String, Vec<(String, String)>),) =
            self.database.run(one(&scan)).await?;
        archive::read_games(self, page(games.into_iter().map(|(id, _)| id).collect(), next)).await
    }

    async fn count_games(&self) -> Result<Option<u64>, StoreError> {
        let (count,) = self.database.run(one(cmd("ZCARD").arg(&self.keys.activity))).await?;
        Ok(count)
    }

    async fn add_games(&self, games: &[GameRecord]) -> Result<Vec<bool>, StoreError> {
        archive::each(games, |game| self.push(&game.id, 0, None, &game.events)).await
    }
}

fn page<T>(items: Vec<T>, next: String) -> Page<T> {
    Page { items, next: Some(next).filter(|next| next != START) }
}
