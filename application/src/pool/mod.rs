//! The one bounded pool of threads for work that would hold up a request thread.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use async_trait::async_trait;
pub use checkmate_ports::inbound::workers::PoolError;
use checkmate_ports::inbound::workers::Workers;
use tokio::sync::oneshot;

/// How many bulk jobs may wait, unless the operator says otherwise.
pub const DEFAULT_QUEUE: NonZeroUsize = NonZeroUsize::new(64).unwrap();

/// Jobs above [`Priority::Bulk`] hold one position each, so this many times more of them may wait.
const SMALL_JOBS_FACTOR: usize = 64;

/// Which jobs go first. Each priority but the last also has a thread that nothing below it may
/// use, so it never waits for a lower job to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Priority {
    /// A ruling that decides a game, such as on a fallen flag.
    Urgent,
    /// Something that a player waits for, such as an engine's move.
    Interactive,
    /// Everything else: the solver, winnability, batches.
    Bulk,
}

/// Whoever waits for a job's result.
pub struct Caller<'a>(&'a (dyn Fn() -> bool + Sync));

impl Caller<'_> {
    /// Whether the result is no longer wanted. A long job asks now and then, and stops early.
    pub fn is_gone(&self) -> bool {
        self.0()
    }
}

/// A handle to the pool. The threads end when the last clone is dropped and the queue is empty.
#[derive(Clone)]
pub struct Pool(Arc<Owner>);

impl Pool {
    /// Starts `threads` threads for any job, by default one a core, and the two reserved ones.
    /// `queue` bulk jobs may wait.
    ///
    /// # Panics
    ///
    /// If the operating system refuses a thread.
    pub fn new(threads: Option<NonZeroUsize>, queue: NonZeroUsize) -> Self {
        let threads = threads.or_else(|| thread::available_parallelism().ok());
        let threads = threads.map_or(1, NonZeroUsize::get);
        let shared = Arc::new(Shared::default());
        let reserved = [Priority::Urgent, Priority::Interactive];
        for lowest in reserved.into_iter().chain((0..threads).map(|_| Priority::Bulk)) {
            let shared = Arc::clone(&shared);
            thread::Builder::new()
                .name("pool".to_owned())
                // As much as a main thread has: searches recurse.
                .stack_size(8 << 20)
                .spawn(move || shared.work(lowest))
                .expect("the operating system starts a thread");
        }
        Self(Arc::new(Owner { shared, queue: queue.get() }))
    }

    /// Queues `job` now and gives its result later. Dropping the future skips a job that has not
    /// started, and tells one that has through its [`Caller`].
    pub fn run<T, F>(
        &self,
        priority: Priority,
        job: F,
    ) -> impl Future<Output = Result<T, PoolError>> + Send + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&Caller<'_>) -> T + Send + 'static,
    {
        let (reply, result) = oneshot::channel();
        let queued = self.enqueue(priority, Box::new(Call { job, reply }));
        async move {
            queued?;
            result.await.map_err(|_| PoolError::Panicked)
        }
    }

    /// How many jobs wait for a thread.
    pub fn waiting(&self) -> usize {
        self.0.shared.queues().lanes.iter().map(VecDeque::len).sum()
    }

    fn enqueue(&self, priority: Priority, job: Box<dyn Job>) -> Result<(), PoolError> {
        let Owner { shared, queue } = &*self.0;
        let room = match priority {
            Priority::Bulk => *queue,
            _ => queue.saturating_mul(SMALL_JOBS_FACTOR),
        };
        let mut queues = shared.queues();
        let lane = &mut queues.lanes[priority as usize];
        if lane.len() >= room {
            lane.retain(|job| !job.is_abandoned());
        }
        if lane.len() >= room {
            return Err(PoolError::AtCapacity);
        }
        lane.push_back(job);
        // Not every thread may take every job, so waking just one could wake the wrong one.
        shared.wake.notify_all();
        Ok(())
    }
}

#[async_trait]
impl Workers for Pool {
    async fn work(&self, job: Box<dyn FnOnce() + Send>) -> Result<(), PoolError> {
        self.run(Priority::Bulk, |_| job()).await
    }
}

impl Default for Pool {
    fn default() -> Self {
        Self::new(None, DEFAULT_QUEUE)
    }
}

struct Owner {
    shared: Arc<Shared>,
    queue: usize,
}

impl Drop for Owner {
    fn drop(&mut self) {
        self.shared.queues().closed = true;
        self.shared.wake.notify_all();
    }
}

#[derive(Default)]
struct Shared {
    queues: Mutex<Queues>,
    wake: Condvar,
}

#[derive(Default)]
struct Queues {
    /// One for each priority, highest first.
    lanes: [VecDeque<Box<dyn Job>>; 3],
    closed: bool,
}

impl Shared {
    fn work(&self, lowest: Priority) {
        while let Some(job) = self.next(lowest) {
            // A panic drops the reply's sender, which is how the caller learns of it.
            let _ = catch_unwind(AssertUnwindSafe(|| job.run()));
        }
    }

    fn next(&self, lowest: Priority) -> Option<Box<dyn Job>> {
        let mut queues = self.queues();
        loop {
            let job = queues.lanes[..=lowest as usize].iter_mut().find_map(VecDeque::pop_front);
            if job.is_some() || queues.closed {
                return job;
            }
            queues = self.wake.wait(queues).unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn queues(&self) -> MutexGuard<'_, Queues> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

trait Job: Send {
    fn is_abandoned(&self) -> bool;
    fn run(self: Box<Self>);
}

struct Call<T, F> {
    job: F,
    reply: oneshot::Sender<T>,
}

impl<T: Send, F: FnOnce(&Caller<'_>) -> T + Send> Job for Call<T, F> {
    fn is_abandoned(&self) -> bool {
        self.reply.is_closed()
    }

    fn run(self: Box<Self>) {
        let Self { job, reply } = *self;
        if !reply.is_closed() {
            let result = job(&Caller(&|| reply.is_closed()));
            let _ = reply.send(result);
        }
    }
}
