//! Puts a deadline on work that cannot be interrupted.

use std::num::NonZeroUsize;
use std::sync::{Arc, Condvar, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

/// Every slot for a search stayed taken, so this one was never started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("too many searches for a mate are running; try again shortly")]
#[non_exhaustive]
pub struct Busy;

/// Runs each job on a thread of its own, so that the caller can leave at its deadline. A job that
/// was left keeps its slot until it ends, which bounds the processor time and memory in use.
pub(super) struct TimeBox {
    free_slots: Mutex<usize>,
    freed: Condvar,
}

impl TimeBox {
    pub fn new(slots: NonZeroUsize) -> Arc<Self> {
        Arc::new(Self { free_slots: Mutex::new(slots.get()), freed: Condvar::new() })
    }

    /// The job's result, unless it panics or takes longer than `time`. It first waits as long again
    /// for a slot.
    pub fn run<T: Send + 'static>(
        self: &Arc<Self>,
        time: Duration,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<Option<T>, Busy> {
        let slot = self.take_slot(time).ok_or(Busy)?;
        let (reply, result) = mpsc::channel();
        let work = move || {
            let _slot = slot;
            let _ = reply.send(job());
        };
        thread::Builder::new().name("helpmate".to_owned()).spawn(work).map_err(|_| Busy)?;
        Ok(result.recv_timeout(time).ok())
    }

    fn take_slot(self: &Arc<Self>, patience: Duration) -> Option<Slot> {
        let free = self.free_slots.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut free, _) = self
            .freed
            .wait_timeout_while(free, patience, |free| *free == 0)
            .unwrap_or_else(PoisonError::into_inner);
        *free = free.checked_sub(1)?;
        Some(Slot(Arc::clone(self)))
    }
}

struct Slot(Arc<TimeBox>);

impl Drop for Slot {
    fn drop(&mut self) {
        *self.0.free_slots.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        self.0.freed.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    #[test]
    fn a_job_past_its_deadline_keeps_its_slot_until_it_ends() {
        let time_box = TimeBox::new(NonZeroUsize::MIN);
        let (release, released) = mpsc::channel::<()>();
        assert_eq!(time_box.run(after(500), move || released.recv()), Ok(None));
        assert_eq!(time_box.run(after(20), || "crowded out"), Err(Busy));
        drop(release);
        assert_eq!(time_box.run(after(60_000), || "ran"), Ok(Some("ran")));
    }

    #[test]
    fn a_job_that_panics_gives_its_slot_back() {
        let time_box = TimeBox::new(NonZeroUsize::MIN);
        assert_eq!(time_box.run::<()>(after(60_000), || panic!("on purpose")), Ok(None));
        assert_eq!(time_box.run(after(60_000), || "ran"), Ok(Some("ran")));
    }
}
