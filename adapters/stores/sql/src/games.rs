//! A row for each event, with the key on game and sequence deciding races.

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::game_log::{
    Append, Changes, EventId, EventRecord, FeedCursor, GameLog,
};
use checkmate_store_kit::catalogue::CatalogueEntry;
use checkmate_store_kit::codec::{self, EVENT, GAME};
use checkmate_store_kit::{deadline, feed};
use sea_orm::{ColumnTrait, EntityTrait, QuerySelect};

use crate::SqlStore;
use crate::connect::cell;
use crate::entities::{events, games};
use crate::rows::record;
use crate::schema::Dialect;

#[async_trait]
impl GameLog for SqlStore {
    async fn append(
        &self,
        game: &str,
        after: Option<EventId>,
        event: &EventRecord,
    ) -> StoreResult<Append> {
        let sequence = codec::sequence_after(after);
        let append = self.tables.append(game, after, event);
        deadline::call(async {
            let added = match codec::setup_of(sequence, event)? {
                Some(setup) => {
                    let entry = CatalogueEntry::new(game, event.at_ms, setup);
                    let create = self.tables.create_games([(event.at_ms, setup, entry)]);
                    self.database.execute_all(vec![create, append]).await?
                }
                None => self.database.execute(append).await?,
            };
            if added == 1 {
                return Ok(Append::Stored);
            }
            let stored = self.read(game, sequence).await?.first().map(|stored| stored.token);
            Ok(codec::outcome(stored, event))
        })
        .await
    }

    /// The events themselves are the feed.
    async fn announce(&self, _game: &str, _length: u32) -> StoreResult<()> {
        Ok(())
    }

    async fn read(&self, game: &str, from: u32) -> StoreResult<Vec<EventRecord>> {
        deadline::call(async {
            let rows: Vec<events::Model> =
                self.database.find(self.tables.read_events(game, from)).await?;
            let mut events =
                rows.iter().map(|row| record(EVENT, row)).collect::<Result<Vec<_>, _>>()?;
            if let (0, Some(first)) = (from, events.first_mut()) {
                let rows: Vec<games::Model> =
                    self.database.find(self.tables.read_setup(game)).await?;
                let Some(setup) = rows.first() else { return Ok(Vec::new()) };
                first.setup = Some(Box::new(record(GAME, setup)?));
            }
            Ok(events)
        })
        .await
    }

    async fn changes(&self, cursor: Option<&FeedCursor>) -> StoreResult<Changes> {
        deadline::call(async {
            let rows = self.database.query(self.tables.feed_position()).await?;
            let now: String = cell(rows.first().ok_or_else(|| codec::damaged("place"))?, "place")?;
            let mut changed = Vec::new();
            if let Some(FeedCursor(then)) = cursor.filter(|cursor| cursor.0 != now) {
                // A restore takes SQLite's count of events back.
                let count = |position: &str| position.parse::<i64>().ok();
                if self.tables.dialect == Dialect::Sqlite && count(&now) < count(then) {
                    return Ok(feed::lost(now));
                }
                for row in self.database.query(self.tables.changes(then, &now)).await? {
                    let sequence: u32 = codec::unsigned("sequence", cell(&row, "sequence")?)?;
                    changed.push((cell(&row, "game")?, sequence + 1));
                }
            }
            Ok(feed::reading(changed, now))
        })
        .await
    }

    async fn idle_games(&self, before_ms: i64, limit: usize) -> StoreResult<Vec<String>> {
        let idle = self.tables.idle_games(before_ms, codec::signed(limit));
        self.database.ask(idle).await?.iter().map(|row| cell(row, "id")).collect()
    }

    async fn last_event_ms(&self) -> StoreResult<Option<i64>> {
        let latest =
            events::Entity::find().select_only().column_as(events::Column::AtMs.max(), "ms");
        let rows = self.database.query(self.tables.build(&self.tables.select(latest))).await?;
        rows.first().map_or(Ok(None), |row| cell(row, "ms"))
    }

    async fn delete_if_idle(&self, game: &str, before_ms: i64) -> StoreResult<bool> {
        let delete = self.tables.delete_if_idle(game, before_ms);
        let deleted = match self.tables.dialect {
            // Apart, so that the delete sees every append that the lock has waited for.
            Dialect::Postgres => {
                self.database.execute_all(vec![self.tables.lock_game(game), delete]).await
            }
            Dialect::Sqlite => deadline::call(self.database.execute(delete)).await,
        };
        let is_deleted = deleted? == 1;
        // Retention deletes many at a time, and leaves the write-ahead log to be overwritten.
        if is_deleted && before_ms == i64::MAX {
            self.database.empty_write_ahead_log().await;
        }
        Ok(is_deleted)
    }
}
