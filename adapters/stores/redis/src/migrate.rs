//! Redis has no schema, since a key appears when it is first written. Only the formats are recorded.

use checkmate_ports::outbound::StoreError;
use checkmate_store_kit::format;
use deadpool_redis::redis::cmd;

use crate::RedisStore;
use crate::schema::one;

impl RedisStore {
    pub(crate) async fn migrate(&self) -> Result<(), StoreError> {
        for (name, number) in format::plan(&self.formats().await?)?.records {
            self.raise(name, number).await?;
        }
        Ok(())
    }

    pub(crate) async fn formats(&self) -> Result<Vec<(String, i64)>, StoreError> {
        let (recorded,) = self.database.run(one(cmd("HGETALL").arg(&self.keys.formats))).await?;
        Ok(recorded)
    }

    pub(crate) async fn raise(&self, name: &str, number: i64) -> Result<(), StoreError> {
        let mut raise = self.scripts.raise.key(&self.keys.formats);
        self.database.invoke(raise.arg(name).arg(number)).await
    }
}
