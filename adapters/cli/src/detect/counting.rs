//! With a store, no answer is printed before its board has been counted. Batches that come quickly
//! share one write to the store, and the next are judged meanwhile.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{io, panic, thread};

use checkmate_domain::tally::Tally;

use super::batch::JudgedBatch;
use crate::output;

/// How far the judging may run ahead while the store writes.
const WAITING_BATCHES: usize = 32;
/// A group of batches ends with the one that takes it past either of these.
const GROUP_BYTES: usize = 8 << 20;
const GROUP_TIME: Duration = Duration::from_millis(50);
/// How long a short batch waits for company. Its input may be a pipe that waits for the answer.
const PAUSE: Duration = Duration::from_millis(1);

/// Counts and then prints each batch that `judge_all` delivers, less what is `counted` already.
/// It counts to the end even if nobody reads the answers any more.
pub(super) fn count_then_print(
    judge_all: impl FnOnce(&mut dyn FnMut(JudgedBatch) -> io::Result<()>) -> io::Result<()> + Send,
    mut counted: Tally,
    count: impl Fn(&Tally),
    print: impl Fn(JudgedBatch) -> io::Result<()>,
) -> io::Result<()> {
    let (sender, batches) = mpsc::sync_channel(WAITING_BATCHES);
    let mut deliver = move |batch| sender.send(batch).map_err(|_| io::ErrorKind::BrokenPipe.into());
    thread::scope(|scope| {
        // The counting stays on this thread, which has the store's runtime.
        let judging = scope.spawn(move || judge_all(&mut deliver));
        let (batches, mut totals) = (batches, Tally::default());
        while let Some(group) = next_group(&batches) {
            group.iter().for_each(|batch| totals += batch.tally);
            if totals != counted {
                count(&totals.since(&counted));
                counted = totals;
            }
            group.into_iter().try_for_each(|batch| output::ignore_closed_pipe(print(batch)))?;
        }
        judging.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}

fn next_group(batches: &Receiver<JudgedBatch>) -> Option<Vec<JudgedBatch>> {
    let mut last = batches.recv().ok()?;
    let (started, mut group, mut bytes) = (Instant::now(), Vec::new(), 0);
    loop {
        let left = GROUP_TIME.saturating_sub(started.elapsed());
        let patience = if last.is_full { left } else { left.min(PAUSE) };
        bytes += last.bytes();
        group.push(last);
        let has_room = bytes < GROUP_BYTES && !left.is_zero();
        match has_room.then(|| batches.recv_timeout(patience)) {
            Some(Ok(next)) => last = next,
            _ => return Some(group),
        }
    }
}
