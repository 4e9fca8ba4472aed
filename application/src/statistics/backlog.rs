//! Totals that the store lacks and that no verdict waits for: those that an earlier process held,
//! and those that a restore took away.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::backup::WriterRecord;
use checkmate_ports::outbound::held_counts::HeldCounts;
use checkmate_ports::outbound::statistics::StatisticsStore;

pub(super) struct Backlog {
    store: Arc<dyn StatisticsStore>,
    held: Option<Arc<dyn HeldCounts>>,
    state: Mutex<State>,
}

struct State {
    owed: Vec<WriterRecord>,
    /// Whether the record on disk may have what is no longer owed.
    is_untidy: bool,
    has_warned: bool,
}

impl Backlog {
    pub(super) fn new(store: Arc<dyn StatisticsStore>, held: Option<Arc<dyn HeldCounts>>) -> Self {
        let owed = held.as_ref().map(|held| held.left_over()).unwrap_or_default();
        if !owed.is_empty() {
            tracing::info!(store = store.name(), "storing the counts that an earlier process held");
        }
        let state = State { owed, is_untidy: held.is_some(), has_warned: false };
        Self { store, held, state: state.into() }
    }

    /// Puts what is owed on disk, with the totals that are `unconfirmed`, and says whether it could.
    pub(super) fn keep(&self, unconfirmed: impl Iterator<Item = WriterRecord>) -> bool {
        let (Some(held), mut state) = (&self.held, self.state()) else { return false };
        let kept = held.keep(&Vec::from_iter(state.owed.iter().copied().chain(unconfirmed)));
        if let (Err(error), false) = (&kept, state.has_warned) {
            tracing::warn!(%error, "cannot keep the held counts on disk");
        }
        state.has_warned = kept.is_err();
        kept.is_ok()
    }

    /// Owes all that was `confirmed`, oldest first, if the store has less, and says whether it has.
    pub(super) async fn audit(&self, confirmed: Vec<WriterRecord>) -> StoreResult<bool> {
        // New counts soon hide a loss in today's totals. A backup that has all of the day before
        // was taken after every earlier one.
        for WriterRecord { id, day, totals } in confirmed.iter().rev().take(2) {
            let saved = self.store.saved(*id, day.expect("a process counts on a day")).await?;
            if let missing @ 1.. = totals.since(&saved).boards() {
                tracing::warn!(
                    store = self.store.name(),
                    boards = missing,
                    "the store has less than it confirmed, as after a restore: storing this process's totals again"
                );
                let mut state = self.state();
                state.owed.extend(&confirmed);
                state.is_untidy = true;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Stores what is owed, and says whether the record on disk is now out of date.
    pub(super) async fn repay(&self) -> StoreResult<bool> {
        loop {
            let Some(writer) = self.state().owed.last().copied() else { break };
            self.store.save(writer.id, writer.day, &writer.totals).await?;
            self.state().owed.retain(|owed| *owed != writer);
        }
        Ok(std::mem::take(&mut self.state().is_untidy))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
