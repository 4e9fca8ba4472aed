//! Work on every core.

use std::num::NonZeroUsize;
use std::sync::{LazyLock, Mutex};
use std::thread;

pub static COUNT: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));

/// The results of `work`, in the items' order.
///
/// Its threads end with the call. A pool would hang in a forked process, such as a data loader's.
pub fn map<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync) -> Vec<U> {
    let helpers = COUNT.min(items.len()).saturating_sub(1);
    let mut results = Vec::from_iter(items.iter().map(|_| None));
    let queue = Mutex::new(items.into_iter().zip(&mut results));
    let take = || queue.lock().ok()?.next();
    let work_off = || std::iter::from_fn(take).for_each(|(item, slot)| *slot = Some(work(item)));
    thread::scope(|scope| {
        // If the system has no thread to give, the others do its share.
        (0..helpers).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, work_off));
        work_off();
    });
    results.into_iter().flatten().collect()
}
