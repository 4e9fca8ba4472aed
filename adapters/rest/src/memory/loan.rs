//! Parts of the budget, and waiting for one.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use checkmate_documents::problem::Problem;
use tokio::sync::{Notify, Semaphore};

/// An answer up to this size needs no buffer. Its socket borrows for it, if it is not sent at once.
pub(crate) const SMALL: usize = 256 << 10;
/// What a connection has anyway, and so needs no loan.
const FREE_BYTES: usize = 8 << 10;
const CROWDED: usize = 16 << 20;
/// How long a transfer has for each step, before a shortage may end it.
pub(super) const GRACE: Duration = Duration::from_secs(1);
/// How often a borrower that waits asks again.
pub(crate) const RETRY: Duration = Duration::from_millis(50);
/// A job holds a thread, so it waits only until a transfer that has just stalled can be given up.
const JOB_RETRIES: u128 = 2 * GRACE.as_millis() / RETRY.as_millis();
/// A request also waits for those ahead of it to be answered.
const REQUEST_RETRIES: u128 = 5 * GRACE.as_millis() / RETRY.as_millis();

/// What is lent, over the whole process.
static LENT: AtomicUsize = AtomicUsize::new(0);
/// Told of each loan that is refused.
pub(super) static SHORTAGE: Notify = Notify::const_new();

/// A request that waits for room has its connection's buffers full, so only so many may.
static WAITERS: Semaphore = Semaphore::const_new(256);

/// What memory is for. Each later stage has some that the earlier ones cannot take, so a request
/// that was let in can be finished.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    /// A request, as it was sent.
    Request,
    /// What is read from it.
    Work,
    /// An answer that is being written.
    Answer,
    /// A small answer that waits for its client.
    Sending,
}

impl Purpose {
    /// The rest of the 256 MiB is for the program, its connections and what the allocator keeps.
    fn ceiling(self) -> usize {
        match self {
            Self::Request => 128 << 20,
            Self::Work => 152 << 20,
            Self::Answer => 160 << 20,
            Self::Sending => 176 << 20,
        }
    }
}

/// A part of the budget, given back when dropped.
#[derive(Default)]
pub(crate) struct Loan(usize);

impl Loan {
    /// A loan of `bytes`, if there is room at once.
    pub(crate) fn of(bytes: usize, purpose: Purpose) -> Result<Self, Problem> {
        let mut loan = Self::default();
        loan.cover(bytes, purpose).map(|()| loan)
    }

    /// A loan for what a job of the pool makes of its request. It may wait for room.
    pub(crate) fn for_job(bytes: usize) -> Result<Self, Problem> {
        patiently_blocking(|| Self::of(bytes, Purpose::Work))
    }

    /// Grows to cover `bytes`.
    pub(crate) fn cover(&mut self, bytes: usize, purpose: Purpose) -> Result<(), Problem> {
        if bytes <= self.0.max(FREE_BYTES) {
            return Ok(());
        }
        let lend = |lent: usize| {
            lent.checked_add(bytes - self.0).filter(|&lent| lent <= purpose.ceiling())
        };
        if LENT.fetch_update(Relaxed, Relaxed, lend).is_err() {
            SHORTAGE.notify_waiters();
            return Err(no_room());
        }
        self.0 = bytes;
        Ok(())
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        if self.0 > 0 {
            LENT.fetch_sub(self.0, Relaxed);
        }
    }
}

/// How large a buffer may grow on the heap, which is the faster place while little is lent.
pub(super) fn heap_limit() -> usize {
    if LENT.load(Relaxed) < CROWDED { SMALL } else { FREE_BYTES }
}

pub(super) fn no_room() -> Problem {
    Problem::at_capacity("Too many large requests and unread answers are in progress.")
}

/// Repeats `borrow` for a while, as long as it finds no room.
pub(crate) async fn patiently<T>(
    mut borrow: impl FnMut() -> Result<T, Problem>,
) -> Result<T, Problem> {
    let mut place = None;
    for _ in 0..REQUEST_RETRIES {
        match borrow() {
            Ok(borrowed) => return Ok(borrowed),
            Err(no_room) if place.is_none() => {
                place = Some(WAITERS.try_acquire().map_err(|_| no_room)?)
            }
            Err(_) => {}
        }
        tokio::time::sleep(RETRY).await;
    }
    borrow()
}

/// As [`patiently`], on a thread of the pool.
pub(super) fn patiently_blocking<T>(
    mut borrow: impl FnMut() -> Result<T, Problem>,
) -> Result<T, Problem> {
    for _ in 0..JOB_RETRIES {
        match borrow() {
            Ok(borrowed) => return Ok(borrowed),
            Err(_) => std::thread::sleep(RETRY),
        }
    }
    borrow()
}
