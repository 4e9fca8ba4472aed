//! Keeps the sums of the statistics exact in a database that can change only one record at once.
//!
//! One record, the [`Summary`], has the all-time sum, and is replaced on condition that nobody else
//! has replaced it. It lists the writers and the days that this change raised. They are copied to
//! their own records before the next change, by whoever makes that, so a crash leaves nothing half
//! done.
//!
//! That takes several calls. So a process that saves its running totals again and again lists its
//! writer in the summary, and from then on writes only that writer's record. A reader adds what
//! those few have grown by.

mod summary;
#[cfg(test)]
mod tests;

use std::time::Duration;

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::backup::BackupStore;
use checkmate_ports::outbound::statistics::{WriterId, WriterRecord, merged};
use checkmate_ports::{Day, DayRange};
use futures_util::future::{try_join, try_join3};
use tokio::sync::Mutex;

pub use self::summary::Summary;
use crate::deadline;

/// Further writers go through the summary each time.
const MOST_RUNNING: usize = 256;
const DAY_MS: i64 = 86_400_000;

/// How it works, for a data-model page.
pub const DESCRIPTION: &str = "Each writer has a record of totals that only grow, and the queries below sum them all. \
    checkmate reads kept sums instead, so reading costs it the same however many writers there are. The one \
    record of all time is replaced conditionally, and lists the writers and days that the change raised. Those \
    are copied to their own records before the next change, so a crash leaves nothing half done. A server \
    lists its own writer there as running, and then needs one plain write for each count. A reader adds what \
    those few writers have grown by. A counter that is still zero is left out.";

/// What each of [`SumRecords`]' calls is for, likewise.
#[expect(missing_docs, reason = "each is its own description")]
pub mod purpose {
    pub const SUMMARY: &str =
        "Read the sum of all time. Every read and every change starts with this.";
    pub const SUMMED: &str = "Read what has been summed of some writers.";
    pub const DAYS: &str = "Read the sums of a range of days.";
    pub const REPLACE: &str =
        "Add the growth to the sum of all time, if nobody else has changed it.";
    pub const COPY_WRITER: &str =
        "Copy a writer of that change. A late or repeated write changes nothing.";
    pub const COPY_DAY: &str = "Copy a day of that change, likewise.";
    pub const RAISE: &str = "Raise a running writer's totals. For a writer that counts nothing, it proves a write for `/readyz`.";
}

/// What a store does for [`Sums`]. Every count that it raises keeps the greater of old and new.
#[async_trait]
pub trait SumRecords: Send + Sync {
    /// The summary, which the schema has from the start.
    async fn summary(&self) -> StoreResult<Summary>;

    /// Replaces the summary if it still has `version`, and says whether it did.
    async fn replace_summary(&self, version: i64, next: &Summary) -> StoreResult<bool>;

    /// Raises the writers' totals, what has been summed of them, and the days' sums.
    async fn raise_summed(
        &self,
        writers: &[WriterRecord],
        days: &[(Day, Tally)],
    ) -> StoreResult<()>;

    /// Raises a writer's totals alone. It may refuse one that it does not have.
    async fn raise_writer(&self, writer: &WriterRecord) -> StoreResult<bool>;

    /// What has been summed of those writers that have been.
    async fn summed(&self, ids: &[WriterId]) -> StoreResult<Vec<WriterRecord>>;

    /// The totals that the writers' own records have, in order.
    async fn written(&self, writers: &[WriterRecord]) -> StoreResult<Vec<Tally>>;

    /// The sums of some days.
    async fn day_sums(&self, range: DayRange) -> StoreResult<Vec<(Day, Tally)>>;
}

/// The statistics' port, over a store's [`SumRecords`]. It holds what this process knows of them.
#[derive(Default)]
pub struct Sums(Mutex<Known>);

#[derive(Default)]
struct Known {
    /// The last summary whose writers and days are known to have been copied.
    copied: i64,
    /// The last writer that was saved by itself.
    alone: Option<WriterId>,
    /// The writer that this process has listed as running.
    running: Option<WriterId>,
}

impl Sums {
    /// Does `StatisticsStore::save`.
    pub async fn save(&self, store: &dyn SumRecords, writers: &[WriterRecord]) -> StoreResult<()> {
        deadline::call(async {
            let (known, today) = (&mut *self.0.lock().await, Day::at(deadline::now_ms()));
            let Some(writer) = may_run(writers, today) else {
                return known.add(store, writers, None, |_| false).await;
            };
            if known.running == Some(writer.id) && store.raise_writer(writer).await? {
                return Ok(());
            }
            let joins = known.alone.replace(writer.id).filter(|&before| before == writer.id);
            // Those that crashed leave too. Yesterday's stay, for clocks that are short of midnight.
            let (own, yesterday) = (known.running.take(), Day::at(deadline::now_ms() - DAY_MS));
            let leaves = |it: &WriterRecord| Some(it.id) == own || it.day < Some(yesterday);
            known.add(store, writers, joins, leaves).await
        })
        .await
    }

    /// Adds every writer that a format without sums has stored.
    pub async fn sum_all(&self, store: &(impl SumRecords + BackupStore)) -> StoreResult<()> {
        let mut cursor = None;
        loop {
            let page = store.writers(cursor.as_deref()).await?;
            self.0.lock().await.add(store, &merged(page.items), None, |_| false).await?;
            cursor = page.next;
            if cursor.is_none() {
                return Ok(());
            }
        }
    }

    /// Notices if a restore has taken this process's writer off the list.
    pub async fn check(&self, store: &dyn SumRecords) -> StoreResult<()> {
        let summary = store.summary().await?;
        self.0.lock().await.running.take_if(|id| !summary.is_running(*id));
        Ok(())
    }

    /// Takes this process's writer off the list. If that fails, it only costs readers a record.
    pub async fn close(&self, store: &dyn SumRecords) {
        let leave = async {
            let known = &mut *self.0.lock().await;
            let Some(own) = known.running.take() else { return Ok(()) };
            known.add(store, &[], None, |writer| writer.id == own).await
        };
        let _ = deadline::within(deadline::CLOSE, leave).await;
    }
}

impl Known {
    /// Puts `writers` in the sums. One of them `joins` the running, and some of those may leave.
    async fn add(
        &mut self,
        store: &dyn SumRecords,
        writers: &[WriterRecord],
        joins: Option<WriterId>,
        leaves: impl Fn(&WriterRecord) -> bool + Sync,
    ) -> StoreResult<()> {
        for lost in 0.. {
            let summary = store.summary().await?;
            let leaving = Vec::from_iter(summary.running.iter().copied().filter(&leaves));
            let written = store.written(&leaving).await?;
            let grown =
                leaving.iter().zip(written).map(|(it, totals)| WriterRecord { totals, ..*it });
            let writers = merged(grown.chain(writers.iter().copied()));

            let ids = Vec::from_iter(writers.iter().map(|writer| writer.id));
            let days = writers.iter().filter_map(|writer| writer.day);
            let days = day_sums(store, days.filter(|day| !summary.days.contains_key(day)));
            let ((), summed, days) =
                try_join3(self.copy(store, &summary), store.summed(&ids), days).await?;

            let joins = joins.filter(|_| summary.running.len() - leaving.len() < MOST_RUNNING);
            let stays = |id| summary.is_running(id) && leaving.iter().all(|it| it.id != id);
            let next =
                summary.including(&writers, summed, days, |id| Some(id) == joins || stays(id));
            if next.latest.is_empty() && next.running == summary.running {
                self.running = joins.or(self.running);
                break;
            }
            if store.replace_summary(summary.version, &next).await? {
                self.running = joins.or(self.running);
                return self.copy(store, &next).await;
            }
            // So that two servers do not lose to each other in step.
            tokio::time::sleep(Duration::from_millis(fastrand::u64(..=lost.min(20)))).await;
        }
        Ok(())
    }

    async fn copy(&mut self, store: &dyn SumRecords, summary: &Summary) -> StoreResult<()> {
        if self.copied != summary.version && !summary.latest.is_empty() {
            store.raise_summed(&summary.latest, &Vec::from_iter(summary.days.clone())).await?;
        }
        self.copied = summary.version;
        Ok(())
    }
}

/// The one writer of a save, if it is a process's of `today`, which may be saved again and again.
pub fn may_run(writers: &[WriterRecord], today: Day) -> Option<&WriterRecord> {
    match writers {
        [writer] if writer.id.may_grow() && writer.day == Some(today) => Some(writer),
        _ => None,
    }
}

async fn day_sums(
    store: &dyn SumRecords,
    days: impl Iterator<Item = Day> + Clone,
) -> StoreResult<Vec<(Day, Tally)>> {
    match days.clone().min().map(|first| DayRange::new(Some(first), days.max())) {
        Some(Ok(range)) => store.day_sums(range).await,
        _ => Ok(Vec::new()),
    }
}

/// Does `StatisticsStore::saved`.
pub async fn saved(store: &dyn SumRecords, id: WriterId) -> StoreResult<Tally> {
    let summary = store.summary().await?;
    let find = |writers: &[WriterRecord]| writers.iter().find(|writer| writer.id == id).copied();
    if let Some(mut writer) = find(&summary.running) {
        growth(store, &[writer]).await?.into_iter().for_each(|growth| writer.totals += growth);
        return Ok(writer.totals);
    }
    if let Some(writer) = find(&summary.latest) {
        return Ok(writer.totals);
    }
    Ok(find(&store.summed(&[id]).await?).map(|writer| writer.totals).unwrap_or_default())
}

/// Does `StatisticsStore::totals`.
pub async fn totals(store: &dyn SumRecords) -> StoreResult<Tally> {
    let Summary { mut totals, running, .. } = store.summary().await?;
    growth(store, &running).await?.into_iter().for_each(|growth| totals += growth);
    Ok(totals)
}

/// Does `StatisticsStore::days`. The summary is read first, and overrules what may be newer.
pub async fn days(store: &dyn SumRecords, range: DayRange) -> StoreResult<Vec<(Day, Tally)>> {
    let Summary { running, mut days, .. } = store.summary().await?;
    let (growth, stored) = try_join(growth(store, &running), store.day_sums(range)).await?;
    for (day, growth) in running.iter().zip(growth).filter_map(|(it, by)| Some((it.day?, by))) {
        *days.entry(day).or_default() += growth;
    }
    stored.into_iter().for_each(|(day, sum)| _ = days.entry(day).or_insert(sum));
    Ok(days.into_iter().filter(|&(day, _)| range.contains(day)).collect())
}

/// How far each of the `running` writers is ahead of the sums.
async fn growth(store: &dyn SumRecords, running: &[WriterRecord]) -> StoreResult<Vec<Tally>> {
    let written = store.written(running).await?;
    let growth = running.iter().zip(written).map(|(summed, written)| written.since(&summed.totals));
    Ok(growth.collect())
}
