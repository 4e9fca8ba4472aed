//! Pages by Redis's own cursors, which hold up no other client.

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::backup::{BackupStore, GameRecord, Page};
use checkmate_ports::outbound::statistics::WriterRecord;
use checkmate_store_kit::backup;
use checkmate_store_kit::codec;
use deadpool_redis::redis::cmd;

use crate::RedisStore;
use crate::schema::one;
use crate::statistics::{Fields, tally};

#[async_trait]
impl BackupStore for RedisStore {
    async fn writers(&self, cursor: Option<&str>) -> StoreResult<Page<WriterRecord>> {
        let Page { items: keys, next } = self.scan(cursor, Some(self.keys.writer("*"))).await?;
        let writer = |(key, fields): (&String, Fields)| {
            let id = codec::parse("writer", key.rsplit(':').next().unwrap_or_default())?;
            let day = fields.get("day").map(|day| codec::parse("day", day)).transpose()?;
            Ok(WriterRecord { id, day, totals: tally(&fields)? })
        };
        let writers = keys.iter().zip(self.hashes(keys.clone()).await?).map(writer);
        Ok(Page { items: writers.collect::<Result<_, _>>()?, next })
    }

    async fn games(&self, cursor: Option<&str>) -> StoreResult<Page<GameRecord>> {
        let Page { items: scored, next } = self.scan(cursor, None).await?;
        backup::read_games(self, Page { items: scored.into_iter().step_by(2).collect(), next })
            .await
    }

    async fn count_games(&self) -> StoreResult<Option<u64>> {
        let (count,) = self.database.run(one(cmd("ZCARD").arg(&self.keys.activity))).await?;
        Ok(count)
    }

    async fn add_games(&self, games: &[GameRecord]) -> StoreResult<Vec<bool>> {
        backup::each(games, |game| self.push(&game.id, None, &game.events)).await
    }
}

impl RedisStore {
    /// Some keys that match `pattern`, or with none, some games, each followed by its score.
    async fn scan(
        &self,
        cursor: Option<&str>,
        pattern: Option<String>,
    ) -> StoreResult<Page<String>> {
        let mut scan = self.scripts.scan.key(&self.keys.activity);
        scan.arg(cursor.and_then(|cursor| cursor.split_once(' ')).unwrap_or_default()).arg(pattern);
        let (process, (next, items)): (String, (String, _)) = self.database.invoke(&scan).await?;
        Ok(Page { items, next: (next != "0").then(|| format!("{next} {process}")) })
    }
}
