//! Work on every core, with results in input order and in flat memory.

use std::sync::mpsc;
use std::{io, thread};

use rayon::iter::{ParallelBridge, ParallelIterator};

/// A result that has grown to this size is handed over. Ordinary input never gets there.
pub const PIECE_BYTES: usize = 4 << 20;

/// Hands over a piece of an item's result. It fails once no more are wanted.
pub type HandOver<'a, U> = &'a dyn Fn(U) -> io::Result<()>;

/// Applies `work` to each item on all cores, and gives the results to `consume` in the items' order.
///
/// The work runs only a few results ahead of `consume`, and an error from `consume` stops it. Items
/// should be batches: each costs a lock and a channel.
pub fn map_in_order<T: Send, U: Send, E>(
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> U + Send + Sync,
    consume: impl FnMut(U) -> Result<(), E>,
) -> Result<(), E> {
    map_in_pieces(items, |item, _| work(item), consume)
}

/// As [`map_in_order`], for results that may be far larger than their items. The work hands over
/// each piece but the last, which it returns, and so waits for its turn instead of filling memory.
pub fn map_in_pieces<T: Send, U: Send, E>(
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T, HandOver<'_, U>) -> U + Send + Sync,
    mut consume: impl FnMut(U) -> Result<(), E>,
) -> Result<(), E> {
    // Rayon keeps no order, so each item queues a promise of its result as it is read.
    let (promises, in_order) = mpsc::sync_channel(4 * rayon::current_num_threads());
    let promised = items.map_while(move |item| {
        let (fulfil, promise) = mpsc::sync_channel(1);
        promises.send(promise).ok().map(|()| (item, fulfil))
    });
    thread::scope(|scope| {
        scope.spawn(|| {
            promised.fuse().par_bridge().for_each(|(item, fulfil)| {
                let send = |piece, is_last| {
                    fulfil.send((piece, is_last)).map_err(|_| io::ErrorKind::BrokenPipe.into())
                };
                let _ = send(work(item, &|piece| send(piece, false)), true);
            })
        });
        for promise in in_order {
            loop {
                // A broken promise means that a worker panicked, and the scope passes that on.
                let Ok((piece, is_last)) = promise.recv() else { return Ok(()) };
                consume(piece)?;
                if is_last {
                    break;
                }
            }
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::{map_in_order, map_in_pieces};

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

    #[test]
    fn pieces_keep_their_order_and_an_error_frees_the_work_that_waits() {
        let mut seen = Vec::new();
        let ended = map_in_pieces(
            (0u64..).step_by(10),
            |first, hand_over| {
                let _ = (first..first + 9).try_for_each(hand_over);
                first + 9
            },
            |number| {
                seen.push(number);
                if seen.len() < 505 { Ok(()) } else { Err("enough") }
            },
        );
        assert_eq!((ended, seen), (Err("enough"), Vec::from_iter(0..505)));
    }
}
