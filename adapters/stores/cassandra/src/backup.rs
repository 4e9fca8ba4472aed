//! Pages of whole tables, in the order of their tokens.

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::backup::{BackupStore, GameRecord, Page};
use checkmate_ports::outbound::statistics::WriterRecord;
use checkmate_store_kit::backup;

use crate::CassandraStore;
use crate::connect::text;
use crate::statistics::record;

#[async_trait]
impl BackupStore for CassandraStore {
    async fn writers(&self, cursor: Option<&str>) -> StoreResult<Page<WriterRecord>> {
        let Page { items, next } =
            self.database.page(&self.database.statements.all_writers, cursor).await?;
        Ok(Page { items: items.iter().map(record).collect::<Result<_, _>>()?, next })
    }

    async fn games(&self, cursor: Option<&str>) -> StoreResult<Page<GameRecord>> {
        let Page { items, next } =
            self.database.page(&self.database.statements.all_games, cursor).await?;
        let items = items.iter().map(|row| text(row, 0, "game")).collect::<Result<_, _>>()?;
        backup::read_games(self, Page { items, next }).await
    }

    /// Counting would read every partition.
    async fn count_games(&self) -> StoreResult<Option<u64>> {
        Ok(None)
    }

    async fn add_games(&self, games: &[GameRecord]) -> StoreResult<Vec<bool>> {
        backup::each(games, |game| self.database.add_game(&game.id, &game.events)).await
    }
}
