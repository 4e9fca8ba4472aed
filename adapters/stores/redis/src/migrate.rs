//! Redis has no schema, since a key appears when it is first written. Only the formats are recorded.

use checkmate_ports::outbound::StoreResult;
use checkmate_store_kit::catalogue::Repair;
use checkmate_store_kit::format;

use crate::RedisStore;

impl RedisStore {
    pub(crate) async fn migrate(&self, recorded: &[(String, i64)]) -> StoreResult<()> {
        for (name, number) in format::plan(recorded)?.records {
            self.record(name, number).await?;
        }
        Ok(())
    }
}
