//! Lends idle cores to a search that turns out to be hard.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use checkmate_domain::solver::{Bounds, Inquiry};
use checkmate_ports::outbound::time::Stopwatch;

/// How often a search reports, and looks for idle cores. One that ends sooner starts no thread.
const INTERVAL: Duration = Duration::from_millis(50);

/// The cores that several searches share.
pub(super) struct Cores {
    count: NonZeroUsize,
    busy: AtomicUsize,
}

/// A busy core, which is given back when this is dropped.
struct Core<'a>(&'a AtomicUsize);

impl Drop for Core<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

impl Cores {
    pub fn new(count: NonZeroUsize) -> Self {
        Self { count, busy: AtomicUsize::new(0) }
    }

    fn take(&self, most_busy: usize) -> Option<Core<'_>> {
        let one_more = |busy| (busy < most_busy).then_some(busy + 1);
        self.busy.fetch_update(Relaxed, Relaxed, one_more).ok().map(|_| Core(&self.busy))
    }

    /// Works on `inquiry` until it is done or `should_stop`, here and on any core that falls idle.
    pub fn work(
        &self,
        inquiry: &Inquiry,
        table_bytes: usize,
        stopwatch: &dyn Stopwatch,
        should_stop: impl Fn() -> bool,
        progress: &dyn Fn(Bounds),
    ) {
        let (_own, is_stopped) = (self.take(usize::MAX), AtomicBool::new(false));
        thread::scope(|scope| {
            let (mut helpers, mut next_look) = (Vec::new(), stopwatch.elapsed() + INTERVAL);
            inquiry.work(table_bytes, &mut || {
                if stopwatch.elapsed() >= next_look {
                    next_look = stopwatch.elapsed() + INTERVAL;
                    progress(inquiry.bounds());
                    while helpers.len() + 1 < self.count.get()
                        && let Some(core) = self.take(self.count.get())
                    {
                        let is_stopped = &is_stopped;
                        let help = move || {
                            inquiry.work(table_bytes, &mut || is_stopped.load(Relaxed));
                            drop(core);
                        };
                        // If the system has no thread to give, the search goes on without.
                        let Ok(helper) = thread::Builder::new().spawn_scoped(scope, help) else {
                            break;
                        };
                        helpers.push(helper);
                    }
                }
                should_stop()
            });
            while !should_stop() && helpers.iter().any(|helper| !helper.is_finished()) {
                thread::sleep(Duration::from_millis(2));
                progress(inquiry.bounds());
            }
            is_stopped.store(true, Relaxed);
        });
    }
}
