//! A row for each writer, raised by an upsert, and one for each sum, kept by triggers.

mod statements;

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{MutexGuard, PoisonError};

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::marks::{MarkList, PING};
use checkmate_ports::outbound::statistics::{StatisticsStore, WriterId, WriterRecord};
use checkmate_ports::{Day, DayRange};
use checkmate_store_kit::sums::may_run;
use checkmate_store_kit::{codec, deadline};
use sea_orm::{Statement, Value};

use crate::SqlStore;
use crate::connect::cell;

#[async_trait]
impl StatisticsStore for SqlStore {
    fn name(&self) -> &'static str {
        self.tables.dialect.pick("postgres", "sqlite")
    }

    async fn save(&self, writers: &[WriterRecord]) -> StoreResult<()> {
        let today = Day::at(deadline::now_ms());
        let Some(writer) = may_run(writers, today) else { return self.save_all(writers).await };
        // A process that saves only once, as `detect` mostly does, never counts as running.
        if self.alone().replace(writer.id) != Some(writer.id) {
            return self.save_all(writers).await;
        }
        let id = writer.id.to_string();
        let counts = writer.totals.iter().map(|(_, count)| codec::signed(count).into());
        let raise = with_values(&self.raise_running, counts.chain([id.as_str().into()]));
        if deadline::call(self.database.execute(raise)).await? == 0 {
            self.has_run.store(true, Relaxed);
            self.save_all(writers).await?;
            for change in
                [self.tables.stop_running(&id, &today.to_string()), self.tables.start_running(&id)]
            {
                deadline::call(self.database.execute(change)).await?;
            }
        }
        Ok(())
    }

    async fn saved(&self, writer: WriterId) -> StoreResult<Tally> {
        let saved = self.database.ask(self.tables.saved(&writer.to_string())).await?;
        codec::tally(|key| saved.first().map_or(Ok(None), |saved| cell(saved, key)))
    }

    async fn totals(&self) -> StoreResult<Tally> {
        let mut totals = Tally::default();
        for row in self.database.ask(self.totals.clone()).await? {
            totals += codec::tally(|key| cell(&row, key))?;
        }
        Ok(totals)
    }

    async fn days(&self, range: DayRange) -> StoreResult<Vec<(Day, Tally)>> {
        let read = self.tables.days(&range.first().to_string(), &range.last().to_string());
        let mut days = BTreeMap::<_, Tally>::new();
        for row in self.database.ask(read).await? {
            let day = codec::parse("period", &cell::<String>(&row, "period")?)?;
            *days.entry(day).or_default() += codec::tally(|key| cell(&row, key))?;
        }
        Ok(days.into_iter().collect())
    }

    async fn ping(&self) -> StoreResult<()> {
        let mark = self.tables.set_mark(MarkList::Latest, PING, deadline::now_ms());
        self.database
            .execute_all(vec![self.save.clone(), self.tables.touch_totals(), mark])
            .await
            .map(drop)
    }
}

impl SqlStore {
    async fn save_all(&self, writers: &[WriterRecord]) -> StoreResult<()> {
        let rows = format!("[{}]", Vec::from_iter(writers.iter().map(json_row)).join(","));
        let save =
            self.database.execute_of_rows(with_values(&self.save, [rows.into()]), writers.len());
        deadline::call(save).await.map(drop)
    }

    /// Puts this process's writer in the sums. If that fails, it only costs readers a row.
    pub(crate) async fn stop_running(&self) {
        let writer = self.alone().take().filter(|_| self.has_run.load(Relaxed));
        if let Some(writer) = writer {
            let stop = self.tables.stop_running(&writer.to_string(), "");
            let _ = deadline::within(deadline::CLOSE, self.database.execute(stop)).await;
        }
    }

    fn alone(&self) -> MutexGuard<'_, Option<WriterId>> {
        self.alone.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn with_values(statement: &Statement, values: impl IntoIterator<Item = Value>) -> Statement {
    Statement::from_sql_and_values(statement.db_backend, &statement.sql, values)
}

/// No id, count or day needs escaping.
fn json_row(WriterRecord { id, day, totals }: &WriterRecord) -> String {
    let counts = Vec::from_iter(totals.iter().map(|(_, count)| codec::signed(count).to_string()));
    let day = day.map_or("null".into(), |day| format!("\"{day}\""));
    format!("[\"{id}\",{},{day}]", counts.join(","))
}
