//! Pages in the order of the ids.

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::backup::{BackupStore, GameRecord, Page};
use checkmate_ports::outbound::statistics::WriterRecord;
use checkmate_store_kit::codec;
use checkmate_store_kit::{backup, deadline};
use neo4rs::{Row, query};

use crate::Neo4jStore;
use crate::statistics::{day, tally};

#[async_trait]
impl BackupStore for Neo4jStore {
    async fn writers(&self, cursor: Option<&str>) -> StoreResult<Page<WriterRecord>> {
        let later = query(&self.cypher.writers_after).param("after", cursor.unwrap_or_default());
        let writer = |row: &Row| {
            let id = codec::parse("id", row.get("id").map_err(|_| codec::damaged("id"))?)?;
            Ok(WriterRecord { id, day: day(row)?, totals: tally(row)? })
        };
        let rows = self.database.ask(later).await?;
        let writers = rows.iter().map(writer).collect::<Result<_, _>>()?;
        Ok(backup::in_order(writers, |writer| writer.id.to_string()))
    }

    async fn games(&self, cursor: Option<&str>) -> StoreResult<Page<GameRecord>> {
        let later = query(&self.cypher.games_after).param("after", cursor.unwrap_or_default());
        backup::read_games(self, backup::in_order(self.texts(later, "id").await?, String::clone))
            .await
    }

    async fn count_games(&self) -> StoreResult<Option<u64>> {
        let rows = self.database.ask(query(&self.cypher.count_games)).await?;
        Ok(rows.first().and_then(|row| row.get("games").ok()))
    }

    async fn add_games(&self, games: &[GameRecord]) -> StoreResult<Vec<bool>> {
        backup::each(games, |game| {
            deadline::within(deadline::OPEN, self.create(&game.id, &game.events))
        })
        .await
    }
}
