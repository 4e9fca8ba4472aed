//! Counts each judged board exactly once, on any store.
//!
//! An increment cannot be retried: after a timeout nobody knows whether it landed. So a process
//! takes a fresh writer id each day and stores that writer's running totals, which can be written
//! any number of times. One write is in flight at a time, and the boards that arrive meanwhile share
//! the next. During an outage the backlog is one such total a day, whatever the traffic. It is kept
//! on disk too, and whoever finds it there may store it.
//!
//! A request that may be repeated is a writer of its own, named by its fingerprint. So a repeat saves
//! the same totals again, on any server, and changes nothing.

mod on_disk;
mod queue;
mod running;
#[cfg(test)]
mod tests;
mod writer;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::inbound::detector::{Counting, Receipt};
use checkmate_ports::inbound::statistics::{Activity, Statistics, StatisticsReport};
use checkmate_ports::outbound::held_counts::HeldCounts;
use checkmate_ports::outbound::statistics::{Counts, StatisticsStore};
use checkmate_ports::outbound::time::Time;
use checkmate_ports::outbound::{StoreError, StoreResult};
use checkmate_ports::{Day, DayRange};
use tokio::sync::Mutex;
use tokio::time::timeout;

use self::writer::Writer;

/// How long a verdict waits for its count to be stored: a second, less time to send the answer.
const PATIENCE: Duration = Duration::from_millis(900);
const CHECK_DEADLINE: Duration = Duration::from_secs(2);
const READ_DEADLINE: Duration = Duration::from_secs(5);
const FLUSH_DEADLINE: Duration = Duration::from_secs(8);

/// The statistics, kept in a [`StatisticsStore`]. It needs a Tokio runtime.
pub struct StatisticsService {
    store: Arc<dyn StatisticsStore>,
    writer: Arc<Writer>,
    /// How many checks have begun, and the number of the last that passed.
    checks: AtomicU64,
    passed: Mutex<u64>,
}

impl StatisticsService {
    /// Starts counting from zero, with each count on the day that `time` gives as it is recorded.
    /// A process that counts in a database gives a place for the counts that are `held` from it.
    pub fn new(
        store: Arc<dyn StatisticsStore>,
        time: Arc<dyn Time>,
        held: Option<Arc<dyn HeldCounts>>,
    ) -> Self {
        let writer = Writer::new(Arc::clone(&store), time, held).into();
        Self { store, writer, checks: 0.into(), passed: 0.into() }
    }

    /// Counts `tally`, and waits a moment for the store to have it.
    pub(crate) async fn record(&self, tally: &Tally, counting: Counting) -> Receipt {
        let ticket = match counting {
            Counting::EachTime => self.writer.add(tally),
            Counting::Once(request) => match self.writer.add_once(tally, request) {
                Some(ticket) => ticket,
                None => return Receipt::NoRoom,
            },
            Counting::Never => return Receipt::NotCounted,
        };
        let receipt = match self.writer.receipt(ticket) {
            Some(receipt) => receipt,
            None => timeout(PATIENCE, self.writer.outcome(ticket))
                .await
                .unwrap_or_else(|_| self.writer.give_up(ticket, silence(PATIENCE))),
        };
        if receipt == Receipt::Held {
            self.writer.keep_held();
        }
        receipt
    }

    async fn totals(&self) -> StoreResult<Tally> {
        self.ask(READ_DEADLINE, self.store.totals()).await
    }

    async fn days(&self, range: DayRange) -> StoreResult<Vec<(Day, Tally)>> {
        let mut days = self.ask(READ_DEADLINE, self.store.days(range)).await?;
        days.retain(|(_, tally)| tally.boards() > 0);
        Ok(days)
    }

    /// Waits a few seconds for everything recorded to be stored. Call it before the process ends.
    pub async fn flush(&self) -> Result<(), Unstored> {
        timeout(FLUSH_DEADLINE, self.writer.drain()).await.map_err(|_| Unstored {
            held: self.activity().held,
            is_kept: self.writer.keep_held(),
            cause: self.writer.failure().unwrap_or_else(|| silence(FLUSH_DEADLINE)),
        })?;
        // What this finds missing and cannot store is kept for the next start.
        let _ = self.ask(CHECK_DEADLINE, self.writer.audit()).await;
        Ok(())
    }

    /// Asks the store a question, after giving it what an outage held back: a store that is
    /// reported as being back has everything.
    async fn ask<T>(
        &self,
        deadline: Duration,
        question: impl Future<Output = StoreResult<T>>,
    ) -> StoreResult<T> {
        let answer = async {
            let recovered = timeout(CHECK_DEADLINE, self.writer.recover()).await;
            recovered.unwrap_or_else(|_| Err(silence(CHECK_DEADLINE)))?;
            question.await
        };
        let answer = timeout(deadline, answer).await.unwrap_or_else(|_| Err(silence(deadline)));
        self.writer.note_answer(answer.as_ref().err());
        answer
    }
}

#[async_trait]
impl Statistics for StatisticsService {
    async fn report(&self, range: Option<DayRange>, by_day: bool) -> StoreResult<StatisticsReport> {
        let mut report = StatisticsReport::default();
        if by_day || range.is_some() {
            let days = self.days(range.unwrap_or(DayRange::ALL)).await?;
            days.iter().for_each(|&(_, tally)| report.totals += tally);
            report.days = by_day.then_some(days);
        }
        if range.is_none() {
            report.totals = self.totals().await?;
        }
        Ok(report)
    }

    async fn check(&self) -> StoreResult<()> {
        // Anybody may ask, and a check is a write. So those who ask during one share the next.
        let earlier = self.checks.load(SeqCst);
        let check = async {
            let mut passed = self.passed.lock().await;
            if *passed <= earlier {
                let number = self.checks.fetch_add(1, SeqCst) + 1;
                self.store.ping().await?;
                self.writer.audit().await?;
                *passed = number;
            }
            Ok(())
        };
        self.ask(CHECK_DEADLINE, check).await
    }

    fn activity(&self) -> Activity {
        self.writer.activity()
    }

    fn store_name(&self) -> &'static str {
        self.store.name()
    }
}

fn silence(deadline: Duration) -> StoreError {
    StoreError::Unavailable(format!("no answer within {deadline:?}"))
}

/// Counts that the store never confirmed. A write that went unanswered may have stored some.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the store did not confirm the counts of {} boards ({}): {cause}{}",
    held.boards(),
    Counts(*held),
    if *is_kept { ". They are kept on this machine, and the next start on this store adds them" } else { "" }
)]
pub struct Unstored {
    /// The counts.
    pub held: Tally,
    /// Whether the next start will store them.
    pub is_kept: bool,
    /// The store's last failure.
    pub cause: StoreError,
}
