//! A sorted set for each list, whose scores are the times.

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::backup::Page;
use checkmate_ports::outbound::marks::{Mark, MarkList, MarkStore};
use checkmate_store_kit::backup::PAGE;
use checkmate_store_kit::{codec, format};
use deadpool_redis::redis::cmd;

use crate::RedisStore;
use crate::schema::one;

#[async_trait]
impl MarkStore for RedisStore {
    async fn set_mark(&self, list: MarkList<'_>, name: &str, at_ms: i64) -> StoreResult<()> {
        let mut set = self.scripts.set_mark.key(self.keys.marks(list));
        set.key(&self.keys.formats).arg(at_ms).arg(name);
        self.database.write::<Option<bool>>(&set).await?.map(drop).ok_or_else(format::wiped)
    }

    async fn mark(&self, list: MarkList<'_>, name: &str) -> StoreResult<Option<i64>> {
        let read = one(cmd("ZSCORE").arg(self.keys.marks(list)).arg(name));
        let (score,): (Option<f64>,) = self.database.run(read).await?;
        Ok(score.map(|score| score as i64))
    }

    async fn marks(&self, list: MarkList<'_>, cursor: Option<&str>) -> StoreResult<Page<Mark>> {
        let first: usize = cursor.map_or(Ok(0), |cursor| codec::parse("cursor", cursor))?;
        let read = self.keys.read_marks(list, &first.to_string(), &(first + PAGE - 1).to_string());
        let (found,): (Vec<(String, f64)>,) = self.database.run(read).await?;
        let next = (found.len() == PAGE).then(|| (first + PAGE).to_string());
        Ok(Page { items: found.into_iter().map(|(name, at)| (name, at as i64)).collect(), next })
    }
}
