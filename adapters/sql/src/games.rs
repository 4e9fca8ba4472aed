//! A row for each event, with the key on game and sequence deciding races.

use async_trait::async_trait;
use checkmate_ports::outbound::game_log::{
    Append, Changes, EventRecord, FeedCursor, GameLog, SetupRecord,
};
use checkmate_ports::outbound::store::StoreError;
use checkmate_store_kit::codec::{self, Column, EVENT, Kind, SETUP, Value};
use checkmate_store_kit::{deadline, feed};
use sea_orm::{ConnectionTrait, QueryResult, Statement, TransactionTrait};

use crate::SqlStore;
use crate::connect::cell;

#[async_trait]
impl GameLog for SqlStore {
    async fn append(
        &self,
        game: &str,
        sequence: u32,
        event: &EventRecord,
    ) -> Result<Append, StoreError> {
        let key = || [game.into(), i64::from(sequence).into()];
        let values = key().into_iter().chain(encode(EVENT, event));
        let append = self.database.statement(&self.sql.append, values);
        deadline::call(async {
            let added = match codec::setup_of(sequence, event)? {
                Some(setup) => self.create(game, event.at_ms, setup, append).await?,
                None => self.database.execute(append).await?,
            };
            if added == 1 {
                return Ok(Append::Stored);
            }
            let stored = self.database.query(&self.sql.stored_token, key()).await?;
            let token = stored.first().map(|row| cell(row, "append_token")).transpose()?;
            Ok(codec::outcome(token, event))
        })
        .await
    }

    async fn read(&self, game: &str, from: u32) -> Result<Vec<EventRecord>, StoreError> {
        deadline::call(async {
            let key = [game.into(), i64::from(from).into()];
            let rows = self.database.query(&self.sql.read_events, key).await?;
            let mut events =
                rows.iter().map(|row| decode(EVENT, row)).collect::<Result<Vec<_>, _>>()?;
            if let (0, Some(first)) = (from, events.first_mut()) {
                let rows = self.database.query(&self.sql.read_setup, [game.into()]).await?;
                let Some(setup) = rows.first() else { return Ok(Vec::new()) };
                first.setup = Some(Box::new(decode(SETUP, setup)?));
            }
            Ok(events)
        })
        .await
    }

    async fn changes(&self, cursor: Option<&FeedCursor>) -> Result<Changes, StoreError> {
        deadline::call(async {
            let rows = self.database.query(&self.sql.feed_position, []).await?;
            let now: String = cell(rows.first().ok_or_else(|| codec::damaged("place"))?, "place")?;
            let mut changed = Vec::new();
            if let Some(FeedCursor(then)) = cursor.filter(|cursor| cursor.0 != now) {
                let between = [then.as_str().into(), now.as_str().into()];
                for row in self.database.query(&self.sql.changes, between).await? {
                    let length = codec::unsigned("length", cell(&row, "length")?)?;
                    changed.push((cell(&row, "game")?, length));
                }
            }
            Ok(feed::reading(changed, now))
        })
        .await
    }

    async fn idle_games(&self, before_ms: i64, limit: usize) -> Result<Vec<String>, StoreError> {
        let values = [before_ms.into(), codec::signed(limit).into()];
        let rows = deadline::call(self.database.query(&self.sql.idle_games, values)).await?;
        rows.iter().map(|row| cell(row, "id")).collect()
    }

    async fn delete(&self, game: &str) -> Result<(), StoreError> {
        let delete = self.database.statement(&self.sql.delete, [game.into()]);
        deadline::call(self.database.execute(delete)).await.map(drop)
    }
}

impl SqlStore {
    /// Adds a game and its first event together, and returns the number of events added.
    async fn create(
        &self,
        game: &str,
        at_ms: i64,
        setup: &SetupRecord,
        first_event: Statement,
    ) -> Result<u64, StoreError> {
        let values = [game.into(), at_ms.into()].into_iter().chain(encode(SETUP, setup));
        let create = self.database.statement(&self.sql.create_game, values);
        let database = self.database.clone();
        // Dropped while it begins, a transaction could stay open on a pooled connection.
        let transaction = async move {
            let failed = |error| database.failed(error);
            let transaction = database.writer.begin().await.map_err(failed)?;
            transaction.execute_raw(create).await.map_err(failed)?;
            let added = transaction.execute_raw(first_event).await.map_err(failed)?;
            transaction.commit().await.map_err(failed)?;
            Ok(added.rows_affected())
        };
        self.transactions.call(transaction).await
    }
}

fn encode<R>(columns: &[Column<R>], record: &R) -> impl Iterator<Item = sea_orm::Value> {
    columns.iter().map(|column| match (column.get(record), column.kind) {
        (Some(Value::Text(text)), _) => text.into(),
        (Some(Value::Integer(number)), _) => number.into(),
        (None, Kind::Text) => None::<String>.into(),
        (None, Kind::Integer) => None::<i64>.into(),
    })
}

fn decode<R: Default>(columns: &[Column<R>], row: &QueryResult) -> Result<R, StoreError> {
    codec::decode(columns, |column| {
        Ok(match column.kind {
            Kind::Text => cell::<Option<_>>(row, column.name)?.map(Value::Text),
            Kind::Integer => cell::<Option<_>>(row, column.name)?.map(Value::Integer),
        })
    })
}
