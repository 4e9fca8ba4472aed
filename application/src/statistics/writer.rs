//! One process's running totals, and the loop that carries them to the store.

use std::collections::VecDeque;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use checkmate_domain::tally::Tally;
use checkmate_ports::Day;
use checkmate_ports::inbound::detector::Receipt;
use checkmate_ports::inbound::statistics::Activity;
use checkmate_ports::outbound::backup::WriterRecord;
use checkmate_ports::outbound::statistics::{StatisticsStore, WriterId};
use checkmate_ports::outbound::time::Time;
use checkmate_ports::outbound::{StoreError, StoreResult};
use futures_util::FutureExt;
use tokio::sync::Notify;
use tokio::time::timeout;

use super::backlog::Backlog;

const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// A place in the order of additions. A write covers every ticket up to its own.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) struct Ticket(u64);

/// The totals as they stood after one addition.
#[derive(Clone, Copy, Default)]
struct Snapshot {
    /// Who this process is to the store: another writer each day. None before the first count.
    id: Option<WriterId>,
    day: Option<Day>,
    /// What that writer has counted.
    totals: Tally,
    /// What the process has counted.
    since_start: Tally,
    ticket: Ticket,
}

impl Snapshot {
    fn record(&self) -> Option<WriterRecord> {
        Some(WriterRecord { id: self.id?, day: self.day, totals: self.totals })
    }
}

#[derive(Default)]
struct State {
    counted: Snapshot,
    stored: Snapshot,
    /// The last snapshot of each past day that the store still lacks, oldest first.
    past_days: VecDeque<Snapshot>,
    /// The final totals of each past day that it has, oldest first.
    stored_days: Vec<WriterRecord>,
    /// The last ticket in the record on disk, while that has any.
    kept: Option<Ticket>,
    /// The last ticket whose holder may have been told that its count is held.
    held: Ticket,
    /// Whether the write loop runs. It does whenever `counted` is ahead of `stored`.
    writing: bool,
    /// Why nobody waits for writes, until one succeeds.
    failure: Option<StoreError>,
    failed_writes: u64,
    /// Whether the latest read or ping failed, with no write succeeding since.
    unanswered: bool,
}

pub(super) struct Writer {
    store: Arc<dyn StatisticsStore>,
    time: Arc<dyn Time>,
    backlog: Backlog,
    state: Mutex<State>,
    changed: Notify,
    retry_now: Notify,
}

impl Writer {
    pub(super) fn new(
        store: Arc<dyn StatisticsStore>,
        time: Arc<dyn Time>,
        backlog: Backlog,
    ) -> Self {
        Self {
            store,
            time,
            backlog,
            state: Mutex::default(),
            changed: Notify::new(),
            retry_now: Notify::new(),
        }
    }

    /// Counts `tally`, and starts writing unless a write is in flight.
    pub(super) fn add(self: &Arc<Self>, tally: &Tally) -> Ticket {
        let mut state = self.state();
        state.count(tally, Day::at(self.time.now_ms()));
        let counted = state.counted;
        let was_writing = std::mem::replace(&mut state.writing, true);
        drop(state);

        if !was_writing {
            // A store that answers at once, as memory does, then costs no task and no wake-up.
            let mut writes = Box::pin(Arc::clone(self).write_from(counted));
            if (&mut writes).now_or_never().is_none() {
                tokio::spawn(writes);
            }
        }
        counted.ticket
    }

    /// Writes until the store has everything.
    async fn write_from(self: Arc<Self>, mut next: Snapshot) {
        let mut pause = FIRST_PAUSE;
        loop {
            match self.save(&next).await {
                Ok(()) if self.confirm(next) => return,
                Ok(()) => pause = FIRST_PAUSE,
                Err(error) => {
                    let mut state = self.state();
                    state.failed_writes += 1;
                    self.fail(state, error);
                }
            }
            if self.failure().is_some() {
                let _ = timeout(pause, self.retry_now.notified()).await;
                pause = LONGEST_PAUSE.min(pause * 2);
            }
            next = self.state().next_write();
        }
    }

    /// A driver's panic must not end the loop, or nothing would ever be written again.
    async fn save(&self, Snapshot { id, day, totals, .. }: &Snapshot) -> StoreResult<()> {
        let save = self.store.save(id.expect("a write follows a count"), *day, totals);
        let saved = AssertUnwindSafe(save).catch_unwind().await;
        saved.unwrap_or_else(|_| Err(StoreError::Unavailable("the driver panicked".to_owned())))
    }

    /// Notes a finished write, and says whether it was the last one needed.
    fn confirm(&self, written: Snapshot) -> bool {
        let mut state = self.state();
        let before = std::mem::replace(&mut state.stored, written);
        if before.id != written.id {
            state.stored_days.extend(before.record());
        }
        state.past_days.retain(|day| day.ticket > written.ticket);
        if state.kept.take_if(|kept| *kept <= written.ticket).is_some() {
            self.backlog.keep(std::iter::empty());
        }
        state.held = state.last_held();
        state.unanswered = false;
        state.writing = state.counted.ticket > written.ticket;
        let (finished, recovered) = (!state.writing, state.failure.take().is_some());
        drop(state);

        self.changed.notify_waiters();
        if recovered {
            tracing::info!(store = self.store.name(), "the store takes writes again");
        }
        finished
    }

    fn fail(&self, mut state: MutexGuard<'_, State>, error: StoreError) {
        let is_news = state.failure.replace(error.clone()).is_none();
        drop(state);

        self.changed.notify_waiters();
        if is_news {
            let store = self.store.name();
            tracing::warn!(store, %error, "holding counts until the store is back");
        }
    }

    /// What to tell the holder of `ticket`, unless it is worth waiting.
    pub(super) fn receipt(&self, ticket: Ticket) -> Option<Receipt> {
        self.state().receipt(ticket)
    }

    pub(super) async fn outcome(&self, ticket: Ticket) -> Receipt {
        self.until(|state| state.receipt(ticket)).await
    }

    /// Stops waiting for `ticket`, and spares everyone behind it the same wait.
    pub(super) fn give_up(&self, ticket: Ticket, error: StoreError) -> Receipt {
        let state = self.state();
        state.receipt(ticket).unwrap_or_else(|| {
            self.fail(state, error);
            Receipt::Held
        })
    }

    /// Tries at once to store what is held. The write that ended an outage may have left some.
    pub(super) async fn recover(&self) -> StoreResult<()> {
        let (ticket, failed_writes) = {
            let state = self.state();
            (state.last_held(), state.failed_writes)
        };
        self.until(|state| {
            if state.stored.ticket >= ticket {
                return Some(Ok(()));
            }
            // The write in flight may date from before the store came back: the next one decides.
            if state.failed_writes >= failed_writes + 2 {
                return state.failure.clone().map(Err);
            }
            self.retry_now.notify_one();
            None
        })
        .await
    }

    /// Waits until everything counted so far is stored, through any number of failures.
    pub(super) async fn drain(&self) {
        let ticket = self.state().counted.ticket;
        self.retry_now.notify_one();
        self.until(|state| (state.stored.ticket >= ticket).then_some(())).await;
    }

    /// Puts what the store has not confirmed on disk, and says whether it could.
    pub(super) fn keep_held(&self) -> bool {
        let mut state = self.state();
        let is_behind = state.counted.ticket > state.stored.ticket;
        state.kept = is_behind.then_some(state.counted.ticket);
        let unconfirmed = state.past_days.iter().chain(is_behind.then_some(&state.counted));
        self.backlog.keep(unconfirmed.filter_map(Snapshot::record))
    }

    /// Stores everything again if the store has lost any of it.
    pub(super) async fn audit(&self) -> StoreResult<()> {
        let confirmed = {
            let state = self.state();
            state.stored_days.iter().copied().chain(state.stored.record()).collect()
        };
        if self.backlog.audit(confirmed).await? {
            self.keep_held();
        }
        self.repay().await
    }

    pub(super) async fn repay(&self) -> StoreResult<()> {
        if self.backlog.repay().await? {
            self.keep_held();
        }
        Ok(())
    }

    /// Notes how a read or a ping went.
    pub(super) fn note_answer(&self, error: Option<&StoreError>) {
        let was_unanswered = std::mem::replace(&mut self.state().unanswered, error.is_some());
        let store = self.store.name();
        match error {
            Some(error) if !was_unanswered => tracing::warn!(store, %error, "the store is down"),
            None if was_unanswered => tracing::info!(store, "the store answers again"),
            _ => {}
        }
    }

    pub(super) fn failure(&self) -> Option<StoreError> {
        self.state().failure.clone()
    }

    pub(super) fn activity(&self) -> Activity {
        let state = self.state();
        Activity {
            counted: state.counted.since_start,
            held: state.counted.since_start.since(&state.stored.since_start),
            store_up: state.failure.is_none() && !state.unanswered,
        }
    }

    async fn until<T>(&self, answer: impl Fn(&State) -> Option<T>) -> T {
        loop {
            // Made before looking, so that a change in between is not missed.
            let changed = self.changed.notified();
            if let Some(answer) = answer(&self.state()) {
                return answer;
            }
            changed.await;
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn count(&mut self, tally: &Tally, today: Day) {
        let counted = &mut self.counted;
        if counted.day != Some(today) {
            self.past_days.extend((counted.ticket > self.stored.ticket).then_some(*counted));
            (counted.id, counted.day, counted.totals) =
                (Some(new_id()), Some(today), Tally::default());
        }
        counted.totals += *tally;
        counted.since_start += *tally;
        counted.ticket.0 += 1;
    }

    /// Days are written in order, so that a write still covers every ticket before its own.
    fn next_write(&self) -> Snapshot {
        *self.past_days.front().unwrap_or(&self.counted)
    }

    fn last_held(&self) -> Ticket {
        if self.failure.is_some() { self.counted.ticket } else { self.held }
    }

    fn receipt(&self, ticket: Ticket) -> Option<Receipt> {
        if self.stored.ticket >= ticket {
            Some(Receipt::Stored)
        } else {
            self.failure.is_some().then_some(Receipt::Held)
        }
    }
}

fn new_id() -> WriterId {
    let mut id = [0; 16];
    getrandom::fill(&mut id).expect("the operating system provides random numbers");
    WriterId(u128::from_le_bytes(id))
}
