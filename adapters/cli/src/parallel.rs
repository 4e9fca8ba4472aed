//! Work on every core, with results in input order and in flat memory.

use std::sync::{Mutex, mpsc};
use std::thread;

/// Applies `work` to each item on all cores, and gives the results to `consume` in the items' order.
///
/// Workers take turns to advance `items`, and run only a few results ahead of `consume`. An error
/// from `consume` stops them. Items should be batches: each costs a lock and a channel.
pub fn map_in_order<T, U: Send, E>(
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> U + Sync,
    mut consume: impl FnMut(U) -> Result<(), E>,
) -> Result<(), E> {
    let workers = thread::available_parallelism().map_or(1, usize::from);
    let (items, work) = (&Mutex::new(items.fuse()), &work);
    thread::scope(|scope| {
        let (promises, in_order) = mpsc::sync_channel(4 * workers);
        for promises in vec![promises; workers] {
            scope.spawn(move || {
                // The promise is queued under the lock, which is what keeps the order.
                let next = || {
                    let mut items = items.lock().ok()?;
                    let (item, (fulfil, promise)) = (items.next()?, mpsc::sync_channel(1));
                    promises.send(promise).ok().map(|()| (item, fulfil))
                };
                while next().is_some_and(|(item, fulfil)| fulfil.send(work(item)).is_ok()) {}
            });
        }
        // A broken promise means that a worker panicked, and the scope passes that on.
        in_order.into_iter().map_while(|promise| promise.recv().ok()).try_for_each(&mut consume)
    })
}

#[cfg(test)]
mod tests {
    use super::map_in_order;

    #[test]
    fn results_keep_their_order_and_an_error_stops_endless_input() {
        let mut seen = Vec::new();
        let consume = |square| {
            seen.push(square);
            if seen.len() < 500 { Ok(()) } else { Err("enough") }
        };
        assert_eq!(map_in_order(0u64.., |number| number * number, consume), Err("enough"));
        assert_eq!(seen, (0..500).map(|number| number * number).collect::<Vec<_>>());
    }
}
