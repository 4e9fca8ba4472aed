//! The loop that carries one process's counts to the store, and who waits for it.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use checkmate_domain::tally::Tally;
use checkmate_ports::Day;
use checkmate_ports::inbound::detector::{Fingerprint, Receipt};
use checkmate_ports::inbound::statistics::Activity;
use checkmate_ports::outbound::held_counts::HeldCounts;
use checkmate_ports::outbound::statistics::{
    MOST_WRITERS, StatisticsStore, WriterId, WriterRecord, merged,
};
use checkmate_ports::outbound::time::Time;
use checkmate_ports::outbound::{StoreError, StoreResult};
use futures_util::FutureExt;
use futures_util::future::try_join_all;
use tokio::sync::Notify;
use tokio::time::timeout;

use super::on_disk::OnDisk;
use super::queue::Queue;
use super::running::{Running, Snapshot};

const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// A place in the running totals' additions, and one in the queue. Each is written in order.
#[derive(Clone, Copy, Default)]
pub(super) struct Ticket {
    running: u64,
    queued: u64,
}

/// What one call to the store carries.
struct Write {
    running: Option<Snapshot>,
    queued: Vec<WriterRecord>,
}

#[derive(Default)]
struct State {
    running: Running,
    queue: Queue,
    on_disk: Option<OnDisk>,
    /// The boards of all requests with a fingerprint, repeats included.
    requested: Tally,
    /// The last ticket whose holder may have been told that its count is held.
    held: Ticket,
    /// Whether the write loop runs.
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
    state: Mutex<State>,
    changed: Notify,
    retry_now: Notify,
}

impl Writer {
    pub(super) fn new(
        store: Arc<dyn StatisticsStore>,
        time: Arc<dyn Time>,
        held: Option<Arc<dyn HeldCounts>>,
    ) -> Self {
        let mut state = State::default();
        state.on_disk = held.map(|held| OnDisk::new(held, &mut state.queue));
        state.held = state.last();
        if !state.has(state.held) {
            tracing::info!(store = store.name(), "storing the counts that an earlier process held");
        }
        Self { store, time, state: state.into(), changed: Notify::new(), retry_now: Notify::new() }
    }

    /// Adds `tally` to this process's running totals.
    pub(super) fn add(self: &Arc<Self>, tally: &Tally) -> Ticket {
        let mut state = self.state();
        let running = state.running.count(tally, Day::at(self.time.now_ms()));
        self.start_writing(state);
        Ticket { running, queued: 0 }
    }

    /// Makes a request a writer of its own, unless too many wait already.
    pub(super) fn add_once(
        self: &Arc<Self>,
        tally: &Tally,
        request: Fingerprint,
    ) -> Option<Ticket> {
        let (id, day) = (WriterId::of_request(request.0), Some(Day::at(self.time.now_ms())));
        let mut state = self.state();
        let queued = state.queue.add_request(WriterRecord { id, day, totals: *tally })?;
        state.requested += *tally;
        self.start_writing(state);
        Some(Ticket { running: 0, queued })
    }

    /// Starts the loop, unless it runs or the store has everything.
    fn start_writing(self: &Arc<Self>, mut state: MutexGuard<'_, State>) {
        if state.writing || state.has(state.last()) {
            return;
        }
        state.writing = true;
        let first = state.next_write();
        drop(state);

        // A store that answers at once, as memory does, then costs no task and no wake-up.
        let mut writes = Box::pin(Arc::clone(self).write_from(first));
        if (&mut writes).now_or_never().is_none() {
            tokio::spawn(writes);
        }
    }

    /// Writes until the store has everything.
    async fn write_from(self: Arc<Self>, mut next: Write) {
        let mut pause = FIRST_PAUSE;
        loop {
            match self.save(&next).await {
                Ok(()) if self.confirm(&next) => return,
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
    async fn save(&self, Write { running, queued }: &Write) -> StoreResult<()> {
        let own = running.as_ref().map_or(&[][..], |running| running.writer.as_slice());
        let all = (!queued.is_empty()).then(|| merged(queued.iter().chain(own).copied()));
        let save = self.store.save(all.as_deref().unwrap_or(own));
        let saved = AssertUnwindSafe(save).catch_unwind().await;
        saved.unwrap_or_else(|_| Err(StoreError::Unavailable("the driver panicked".to_owned())))
    }

    /// Notes a finished write, and says whether it was the last one needed.
    fn confirm(&self, written: &Write) -> bool {
        let mut state = self.state();
        let State { running, queue, on_disk, .. } = &mut *state;
        written.running.iter().for_each(|snapshot| running.confirm(snapshot));
        if !written.queued.is_empty() {
            queue.confirm(written.queued.len(), self.time.now_ms());
        }
        on_disk.iter_mut().for_each(|on_disk| on_disk.tidy(running, queue));
        state.held = state.last_held();
        state.unanswered = false;
        state.writing = !state.has(state.last());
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
    pub(super) async fn recover(self: &Arc<Self>) -> StoreResult<()> {
        let (ticket, failed_writes) = {
            let state = self.state();
            (state.last_held(), state.failed_writes)
        };
        self.start_writing(self.state());
        self.until(|state| {
            if state.has(ticket) {
                return Some(Ok(()));
            }
            // The write in flight may date from before the store came back: the next one decides.
            if state.failed_writes >= failed_writes + 2 && state.failure.is_some() {
                return state.failure.clone().map(Err);
            }
            self.retry_now.notify_one();
            None
        })
        .await
    }

    /// Waits until everything counted so far is stored, through any number of failures.
    pub(super) async fn drain(self: &Arc<Self>) {
        let ticket = self.state().last();
        self.start_writing(self.state());
        self.retry_now.notify_one();
        self.until(|state| state.has(ticket).then_some(())).await;
    }

    /// Puts what the store has not confirmed on disk, and says whether it could.
    pub(super) fn keep_held(&self) -> bool {
        let State { running, queue, on_disk, .. } = &mut *self.state();
        on_disk.as_mut().is_some_and(|on_disk| on_disk.keep(running, queue))
    }

    /// Stores again all that this process remembers, if the store has lost any of it.
    pub(super) async fn audit(self: &Arc<Self>) -> StoreResult<()> {
        let (samples, audited) = {
            let state = self.state();
            // New counts soon hide a loss in today's totals. A backup that has all of the day before
            // was taken after every earlier one.
            let days = state.running.confirmed().rev().take(2);
            (merged(days.chain(state.queue.samples())), state.queue.stored)
        };
        let saved = try_join_all(samples.iter().map(|writer| self.store.saved(writer.id))).await?;
        if samples.iter().zip(saved).all(|(writer, saved)| saved.boards() >= writer.totals.boards())
        {
            self.state().queue.pass_audit(audited);
            return Ok(());
        }
        tracing::warn!(
            store = self.store.name(),
            "the store has less than it confirmed, as after a restore: storing this process's counts again"
        );
        self.state().repeat_confirmed();
        self.keep_held();
        self.recover().await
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
        let mut counted = state.running.counted.since_start;
        let mut held = counted.since(&state.running.stored.since_start);
        counted += state.requested;
        held += state.queue.held;
        Activity { counted, held, store_up: state.failure.is_none() && !state.unanswered }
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
    /// The ticket that covers everything so far.
    fn last(&self) -> Ticket {
        Ticket { running: self.running.counted.place, queued: self.queue.last_place() }
    }

    /// Whether the store has everything up to `ticket`.
    fn has(&self, ticket: Ticket) -> bool {
        self.running.stored.place >= ticket.running && self.queue.stored >= ticket.queued
    }

    fn next_write(&self) -> Write {
        let queued = self.queue.after(0).take(MOST_WRITERS - 1).collect();
        Write { running: self.running.unconfirmed().next().copied(), queued }
    }

    fn last_held(&self) -> Ticket {
        if self.failure.is_some() { self.last() } else { self.held }
    }

    fn receipt(&self, ticket: Ticket) -> Option<Receipt> {
        if self.has(ticket) {
            Some(Receipt::Stored)
        } else {
            self.failure.is_some().then_some(Receipt::Held)
        }
    }

    fn repeat_confirmed(&mut self) {
        self.queue.repeat_recent();
        self.running.confirmed().for_each(|writer| self.queue.add(writer));
        self.held.queued = self.queue.last_place();
    }
}
