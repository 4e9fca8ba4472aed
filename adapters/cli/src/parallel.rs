//! Work on every core, with results in input order and in flat memory.

use std::sync::mpsc;
use std::thread;

use rayon::iter::{ParallelBridge, ParallelIterator};

/// Applies `work` to each item on all cores, and gives the results to `consume` in the items' order.
///
/// The work runs only a few results ahead of `consume`, and an error from `consume` stops it. Items
/// should be batches: each costs a lock and a channel.
pub fn map_in_order<T: Send, U: Send, E>(
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> U + Send + Sync,
    consume: impl FnMut(U) -> Result<(), E>,
) -> Result<(), E> {
    // Rayon keeps no order, so each item queues a promise of its result as it is read.
    let (promises, in_order) = mpsc::sync_channel(4 * rayon::current_num_threads());
    let promised = items.map_while(move |item| {
        let (fulfil, promise) = mpsc::sync_channel(1);
        promises.send(promise).ok().map(|()| (item, fulfil))
    });
    thread::scope(|scope| {
        scope.spawn(|| {
            promised.fuse().par_bridge().for_each(|(item, fulfil)| _ = fulfil.send(work(item)))
        });
        // A broken promise means that a worker panicked, and the scope passes that on.
        in_order.into_iter().map_while(|promise| promise.recv().ok()).try_for_each(consume)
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
