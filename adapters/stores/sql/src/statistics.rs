//! A row for each writer, raised by an upsert and summed on reading.

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::statistics::{StatisticsStore, WriterId};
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

    async fn save(&self, writer: WriterId, day: Option<Day>, totals: &Tally) -> StoreResult<()> {
        let counts = totals.iter().map(|(_, count)| codec::signed(count).into());
        let day = day.map(|day| day.to_string()).into();
        let values = [writer.to_string().into()].into_iter().chain(counts).chain([day]);
        let save = Statement::from_sql_and_values(self.save.db_backend, &self.save.sql, values);
        deadline::call(self.database.execute(save)).await.map(drop)
    }

    async fn saved(&self, writer: WriterId, _day: Day) -> StoreResult<Tally> {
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
        let day = |row| codec::parse("day", &cell::<String>(row, "day")?);
        days.iter().map(|row| Ok((day(row)?, codec::tally(|key| cell(row, key))?))).collect()
    }

    async fn ping(&self) -> StoreResult<()> {
        deadline::call(self.database.check_durability()).await?;
        self.database.ask(self.tables.read_formats()).await.map(drop)
    }
}
