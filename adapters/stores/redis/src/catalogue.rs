//! A sorted set of sort keys for each section, written by the script that appends.

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::catalogue::{Catalogue, Section, SortKey};
use checkmate_store_kit::catalogue::{self, CatalogueEntry, Repair};
use checkmate_store_kit::{codec, deadline};
use deadpool_redis::redis::cmd;

use crate::RedisStore;
use crate::schema::one;

#[async_trait]
impl Catalogue for RedisStore {
    async fn find(
        &self,
        section: &Section,
        after: Option<&SortKey>,
        limit: usize,
    ) -> StoreResult<Vec<SortKey>> {
        let find =
            self.keys.find(&catalogue::section_name(section), catalogue::bound(after), limit);
        let (sort_keys,): (Vec<String>,) = self.database.run(find).await?;
        sort_keys.iter().map(|sort_key| sort_key.parse()).collect()
    }

    async fn correct(&self, section: &Section, sort_key: &SortKey) -> StoreResult<()> {
        catalogue::correct(self, section, sort_key).await
    }

    async fn catch_up(&self) -> StoreResult<()> {
        catalogue::catch_up(self).await
    }
}

#[async_trait]
impl Repair for RedisStore {
    async fn recorded(&self) -> StoreResult<Vec<(String, i64)>> {
        let (recorded,) = self.database.run(one(cmd("HGETALL").arg(&self.keys.formats))).await?;
        Ok(recorded)
    }

    async fn record(&self, name: &str, number: i64) -> StoreResult<()> {
        let mut raise = self.scripts.raise.key(&self.keys.formats);
        self.database.write(raise.arg(name).arg(number)).await
    }

    async fn changed_between(
        &self,
        from_ms: i64,
        to_ms: i64,
        limit: usize,
    ) -> StoreResult<Vec<String>> {
        let changed = self.keys.changed_between(&from_ms.to_string(), to_ms, codec::signed(limit));
        let (games,) = self.database.run(changed).await?;
        Ok(games)
    }

    async fn with_former_keys(&self, games: &[String]) -> StoreResult<Vec<String>> {
        catalogue::with_former_keys(games, |game| deadline::call(self.entry(game))).await
    }

    async fn enter(&self, entry: &CatalogueEntry) -> StoreResult<()> {
        let mut enter = self.scripts.enter.key(self.keys.game(entry.sort_key.game()));
        enter.key(self.keys.sections(entry)).arg(entry.sort_key.as_str());
        self.database.invoke(enter.arg(catalogue::status(entry.is_over))).await
    }

    async fn remove(&self, section: &Section, sort_key: &SortKey) -> StoreResult<()> {
        let mut remove = self.scripts.remove.key(self.keys.game(sort_key.game()));
        remove.key(self.keys.section(&catalogue::section_name(section))).arg(sort_key.as_str());
        self.database.invoke(&remove).await
    }
}
