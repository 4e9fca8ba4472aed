//! A row for each writer, whose write timestamp is the sum of its counts.

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::store::{StatisticsStore, StoreError, WriterId};
use checkmate_store_kit::codec;
use scylla::value::{CqlValue, MaybeUnset};

use crate::CassandraStore;
use crate::connect::integer;

#[async_trait]
impl StatisticsStore for CassandraStore {
    fn name(&self) -> &'static str {
        "cassandra"
    }

    async fn save(&self, writer: WriterId, totals: &Tally) -> Result<(), StoreError> {
        let count = |count| MaybeUnset::Set(CqlValue::BigInt(codec::signed(count)));
        // The highest timestamp wins, so the highest totals do, without the cost of Paxos.
        let timestamp = totals.iter().fold(0, |sum, (_, count)| count.saturating_add(sum));
        let mut values = vec![count(timestamp)];
        values
            .extend(totals.iter().map(|(_, n)| if n == 0 { MaybeUnset::Unset } else { count(n) }));
        values.push(MaybeUnset::Set(CqlValue::Text(writer.to_string())));
        self.database.run(&self.database.statements.save, values).await.map(drop)
    }

    async fn totals(&self) -> Result<Tally, StoreError> {
        let sums = self.database.run(&self.database.statements.totals, ()).await?;
        let mut columns = 0..;
        codec::tally(|key| {
            sums.first()
                .zip(columns.next())
                .map(|(sums, column)| integer(sums, column, key))
                .transpose()
        })
    }

    async fn ping(&self) -> Result<(), StoreError> {
        self.database.run(&self.database.statements.read_formats, ()).await.map(drop)
    }
}
