//! One process's running totals, and the loop that carries them to the store.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use checkmate_domain::tally::Tally;
use checkmate_ports::inbound::statistics::{Activity, Receipt};
use checkmate_ports::outbound::store::{StatisticsStore, StoreError, WriterId};
use futures_util::FutureExt;
use tokio::sync::Notify;
use tokio::time::timeout;

const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// A place in the order of additions. A write covers every ticket up to its own.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) struct Ticket(u64);

/// The totals as they stood after one addition.
#[derive(Clone, Copy, Default)]
struct Snapshot {
    totals: Tally,
    ticket: Ticket,
}

#[derive(Default)]
struct State {
    counted: Snapshot,
    stored: Snapshot,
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
    id: WriterId,
    state: Mutex<State>,
    changed: Notify,
    retry_now: Notify,
}

impl Writer {
    pub(super) fn new(store: Arc<dyn StatisticsStore>, id: WriterId) -> Self {
        Self {
            store,
            id,
            state: Mutex::default(),
            changed: Notify::new(),
            retry_now: Notify::new(),
        }
    }

    /// Counts `tally`, and starts writing unless a write is in flight.
    pub(super) fn add(self: &Arc<Self>, tally: &Tally) -> Ticket {
        let mut state = self.state();
        state.counted.totals += *tally;
        state.counted.ticket.0 += 1;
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
            match self.save(&next.totals).await {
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
            next = self.state().counted;
        }
    }

    /// A driver's panic must not end the loop, or nothing would ever be written again.
    async fn save(&self, totals: &Tally) -> Result<(), StoreError> {
        let saved = AssertUnwindSafe(self.store.save(self.id, totals)).catch_unwind().await;
        saved.unwrap_or_else(|_| Err(StoreError::Unavailable("the driver panicked".to_owned())))
    }

    /// Notes a finished write, and says whether it was the last one needed.
    fn confirm(&self, written: Snapshot) -> bool {
        let mut state = self.state();
        state.stored = written;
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
            tracing::warn!(store, %error, "holding counts in memory until the store is back");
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

    /// During an outage, tries at once to store what is held.
    pub(super) async fn recover(&self) -> Result<(), StoreError> {
        let (ticket, failed_writes) = {
            let state = self.state();
            if state.failure.is_none() {
                return Ok(());
            }
            (state.counted.ticket, state.failed_writes)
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
            counted: state.counted.totals,
            held: state.counted.totals.since(&state.stored.totals),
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
    fn receipt(&self, ticket: Ticket) -> Option<Receipt> {
        if self.stored.ticket >= ticket {
            Some(Receipt::Stored)
        } else {
            self.failure.is_some().then_some(Receipt::Held)
        }
    }
}
