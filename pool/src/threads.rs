//! A bounded queue in front of a bounded number of threads.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::runtime::{Builder, Runtime};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

type Job = Box<dyn FnOnce() + Send>;

/// Runs jobs in the order of their arrival. A thread is started when needed, and ends when idle.
pub struct Threads {
    /// Used for its pool of blocking threads alone. It is taken only when this is dropped.
    runtime: Option<Runtime>,
    /// One permit for each free place in the queue.
    places: Arc<Semaphore>,
    room: usize,
}

/// A job's place in the queue. Dropping it withdraws the job.
pub struct Ticket(Arc<Mutex<Option<(Job, OwnedSemaphorePermit)>>>);

impl Threads {
    /// Up to `count` jobs run at once, and up to `room` wait.
    pub fn new(name: &str, count: NonZeroUsize, room: usize) -> Arc<Self> {
        let runtime = Builder::new_current_thread()
            .max_blocking_threads(count.get())
            .thread_name(name)
            // As much as a main thread has: searches recurse.
            .thread_stack_size(8 << 20)
            .build()
            .expect("a runtime with no drivers asks the system for nothing");
        let room = room.min(Semaphore::MAX_PERMITS);
        Arc::new(Self { runtime: Some(runtime), places: Semaphore::new(room).into(), room })
    }

    /// Queues `job`, unless the queue is full. If it panics, that costs only the job.
    pub fn submit(self: &Arc<Self>, job: impl FnOnce() + Send + 'static) -> Option<Ticket> {
        let place = Arc::clone(&self.places).try_acquire_owned().ok()?;
        let ticket = Ticket(Arc::new(Mutex::new(Some((Box::new(job), place)))));
        let (turn, alive) = (Ticket(Arc::clone(&ticket.0)), Arc::clone(self));
        self.runtime.as_ref()?.spawn_blocking(move || {
            turn.take().into_iter().for_each(|job| job());
            drop(alive);
        });
        Some(ticket)
    }

    /// How many jobs wait for a thread.
    pub fn waiting(&self) -> usize {
        self.room - self.places.available_permits()
    }
}

impl Ticket {
    /// Takes the job out of the queue. False if it has begun.
    pub fn withdraw(&self) -> bool {
        self.take().is_some()
    }

    fn take(&self) -> Option<Job> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take().map(|(job, _place)| job)
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.withdraw();
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        // A plain drop would wait for the threads, which async code may not do.
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}
