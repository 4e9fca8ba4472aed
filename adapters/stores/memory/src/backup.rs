//! Pages in the order of the ids.

use std::ops::Bound::{Excluded, Unbounded};

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::backup::{BackupStore, GameRecord, Page};
use checkmate_ports::outbound::game_log::EventId;
use checkmate_ports::outbound::statistics::{WriterId, WriterRecord};
use checkmate_store_kit::backup::{self, PAGE};
use checkmate_store_kit::codec;

use crate::{MemoryStore, lock};

#[async_trait]
impl BackupStore for MemoryStore {
    async fn writers(&self, cursor: Option<&str>) -> StoreResult<Page<WriterRecord>> {
        let after: Option<WriterId> = cursor.map(|id| codec::parse("writer", id)).transpose()?;
        let statistics = lock(&self.statistics);
        let writers = statistics.writers.range((after.map_or(Unbounded, Excluded), Unbounded));
        let writers = writers.map(|(&id, &(day, totals))| WriterRecord { id, day, totals });
        Ok(backup::in_order(writers.take(PAGE).collect(), |writer| writer.id.to_string()))
    }

    async fn games(&self, cursor: Option<&str>) -> StoreResult<Page<GameRecord>> {
        let later = (cursor.map_or(Unbounded, Excluded), Unbounded);
        let ids = (lock(&self.games).logs.range::<str, _>(later).take(PAGE))
            .map(|(id, _)| id.to_string())
            .collect();
        backup::read_games(self, backup::in_order(ids, String::clone)).await
    }

    async fn count_games(&self) -> StoreResult<Option<u64>> {
        Ok(Some(lock(&self.games).logs.len() as u64))
    }

    async fn add_games(&self, games: &[GameRecord]) -> StoreResult<Vec<bool>> {
        let mut stored = lock(&self.games);
        let mut add = |GameRecord { id, events }: &GameRecord| {
            let is_new = !stored.logs.contains_key(id.as_str());
            let mut after = None;
            for (sequence, event) in (0..).zip(events).filter(|_| is_new) {
                stored.add(id, after, event);
                after = Some(EventId { sequence, token: event.token });
            }
            is_new
        };
        Ok(games.iter().map(&mut add).collect())
    }
}
