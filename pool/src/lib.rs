//! Threads for work that would hold up a request thread.
//!
//! Each kind of work has a queue and threads of its own, so none can starve another. When several
//! kinds are busy, the operating system shares the cores among them.

#[cfg(test)]
mod tests;
mod threads;

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::oneshot;

pub use self::threads::{Threads, Ticket};

/// How many analyses may wait, and how many batches, unless the operator says otherwise.
pub const DEFAULT_QUEUE: NonZeroUsize = NonZeroUsize::new(64).unwrap();

/// A game's jobs hold one position each, so this many times more of them may wait.
const SMALL_JOBS_FACTOR: usize = 64;

/// A kind of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// The few milliseconds that settle most resignations and fallen flags.
    QuickRuling,
    /// The full search, for the rest.
    HardRuling,
    /// An engine's move against a person.
    EngineMove,
    /// An engine's move against another engine.
    MatchMove,
    /// An engine's move with no time to think, once it has waited as long as its clock allows.
    HurriedMove,
    /// The solver, winnability, reachability, and the search for puzzles.
    Analysis,
    /// Many boards, positions or games to judge.
    Batch,
}

impl Work {
    const ALL: [Self; 7] = [
        Self::QuickRuling,
        Self::HardRuling,
        Self::EngineMove,
        Self::MatchMove,
        Self::HurriedMove,
        Self::Analysis,
        Self::Batch,
    ];
}

/// Why a job gave no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WorkError {
    /// Too much work of its kind is waiting, or it waited too long. It was not begun.
    #[error("too much work is waiting; try again shortly")]
    AtCapacity,
    /// It panicked.
    #[error("the computation failed unexpectedly")]
    Panicked,
}

/// The threads of one server. Clones share them.
#[derive(Clone)]
pub struct Pool {
    by_kind: [Arc<Threads>; Work::ALL.len()],
    threads: NonZeroUsize,
}

impl Pool {
    /// Gives each kind of work up to `threads` threads, by default one a core. `queue` analyses may
    /// wait, and as many batches.
    pub fn new(threads: Option<NonZeroUsize>, queue: NonZeroUsize) -> Self {
        let threads = threads.or_else(|| std::thread::available_parallelism().ok());
        let threads = threads.unwrap_or(NonZeroUsize::MIN);
        let by_kind = Work::ALL.map(|kind| {
            let is_large = matches!(kind, Work::Analysis | Work::Batch);
            let room = queue.get().saturating_mul(if is_large { 1 } else { SMALL_JOBS_FACTOR });
            Threads::new(&format!("{kind:?}"), threads, room)
        });
        Self { by_kind, threads }
    }

    /// How many jobs wait for a thread.
    pub fn waiting(&self) -> usize {
        self.by_kind.iter().map(|threads| threads.waiting()).sum()
    }

    /// How many jobs of this kind wait for each of its threads.
    pub fn crowding(&self, kind: Work) -> f64 {
        self.by_kind[kind as usize].waiting() as f64 / self.threads.get() as f64
    }

    /// Queues `job` now and gives its result later, unless it has not begun within `longest_wait`.
    /// Dropping the future skips a job that has not begun, and makes the job's argument say
    /// that it is cancelled, which a long job asks now and then.
    pub fn submit<T, F>(
        &self,
        kind: Work,
        longest_wait: Option<Duration>,
        job: F,
    ) -> impl Future<Output = Result<T, WorkError>> + Send + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&dyn Fn() -> bool) -> T + Send + 'static,
    {
        let (reply, mut result) = oneshot::channel();
        let ticket = self.by_kind[kind as usize].submit(move || {
            let outcome = job(&|| reply.is_closed());
            let _ = reply.send(outcome);
        });
        async move {
            let ticket = ticket.ok_or(WorkError::AtCapacity)?;
            let early = match longest_wait {
                Some(wait) => tokio::time::timeout(wait, &mut result).await.ok(),
                None => None,
            };
            match early {
                Some(outcome) => outcome,
                None if longest_wait.is_some() && ticket.withdraw() => {
                    return Err(WorkError::AtCapacity);
                }
                None => result.await,
            }
            // A panic drops the reply's sender.
            .map_err(|_| WorkError::Panicked)
        }
    }
}

impl Default for Pool {
    fn default() -> Self {
        Self::new(None, DEFAULT_QUEUE)
    }
}
