//! A hash for each writer, and one that a script keeps equal to their sum.

use std::collections::HashMap;

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::store::{StatisticsStore, StoreError, WriterId};
use checkmate_store_kit::{codec, format};
use deadpool_redis::redis::cmd;

use crate::RedisStore;
use crate::schema::one;

#[async_trait]
impl StatisticsStore for RedisStore {
    fn name(&self) -> &'static str {
        "redis"
    }

    async fn save(&self, writer: WriterId, totals: &Tally) -> Result<(), StoreError> {
        let mut save = self.save.key(self.keys.writer(writer));
        save.key(&self.keys.totals).key(&self.keys.formats);
        for (counter, count) in totals.iter().filter(|&(_, count)| count > 0) {
            save.arg(counter.key()).arg(codec::signed(count));
        }
        let saved: Option<bool> = self.database.invoke(&save).await?;
        saved.map(drop).ok_or_else(format::wiped)
    }

    async fn totals(&self) -> Result<Tally, StoreError> {
        let (totals,): (HashMap<String, i64>,) = self.database.run(self.keys.read_totals()).await?;
        codec::tally(|key| Ok(totals.get(key).copied()))
    }

    async fn ping(&self) -> Result<(), StoreError> {
        let (is_there,): (bool,) =
            self.database.run(one(cmd("EXISTS").arg(&self.keys.formats))).await?;
        is_there.then_some(()).ok_or_else(format::wiped)
    }
}
