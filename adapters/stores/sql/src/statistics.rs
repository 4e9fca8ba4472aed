//! A row for each writer, raised by an upsert, and one for each sum, kept by triggers.

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::marks::{MarkList, PING};
use checkmate_ports::outbound::statistics::{StatisticsStore, WriterId, WriterRecord};
use checkmate_ports::{Day, DayRange};
use checkmate_store_kit::{codec, deadline};
use sea_orm::Statement;

use crate::SqlStore;
use crate::connect::cell;

#[async_trait]
impl StatisticsStore for SqlStore {
    fn name(&self) -> &'static str {
        self.tables.dialect.pick("postgres", "sqlite")
    }

    async fn save(&self, writers: &[WriterRecord]) -> StoreResult<()> {
        let rows = format!("[{}]", Vec::from_iter(writers.iter().map(json_row)).join(","));
        let save =
            Statement::from_sql_and_values(self.save.db_backend, &self.save.sql, [rows.into()]);
        deadline::call(self.database.execute_of_rows(save, writers.len())).await.map(drop)
    }

    async fn saved(&self, writer: WriterId) -> StoreResult<Tally> {
        let saved = self.database.ask(self.tables.saved(&writer.to_string())).await?;
        codec::tally(|key| saved.first().map_or(Ok(None), |saved| cell(saved, key)))
    }

    async fn totals(&self) -> StoreResult<Tally> {
        let sums = self.database.ask(self.totals.clone()).await?;
        codec::tally(|key| sums.first().map_or(Ok(None), |sums| cell(sums, key)))
    }

    async fn days(&self, range: DayRange) -> StoreResult<Vec<(Day, Tally)>> {
        let days = self.tables.days(&range.first().to_string(), &range.last().to_string());
        let days = self.database.ask(days).await?;
        let day = |row| codec::parse("period", &cell::<String>(row, "period")?);
        days.iter().map(|row| Ok((day(row)?, codec::tally(|key| cell(row, key))?))).collect()
    }

    async fn ping(&self) -> StoreResult<()> {
        let mark = self.tables.set_mark(MarkList::Latest, PING, deadline::now_ms());
        self.database
            .execute_all(vec![self.save.clone(), self.tables.touch_totals(), mark])
            .await
            .map(drop)
    }
}

/// No id, count or day needs escaping.
fn json_row(WriterRecord { id, day, totals }: &WriterRecord) -> String {
    let counts = Vec::from_iter(totals.iter().map(|(_, count)| codec::signed(count).to_string()));
    let day = day.map_or("null".into(), |day| format!("\"{day}\""));
    format!("[\"{id}\",{},{day}]", counts.join(","))
}
