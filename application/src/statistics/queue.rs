//! Writers whose totals are final, on their way to the store: requests that may be repeated, what an
//! earlier process held, and what a restore took away.

use std::collections::{HashMap, VecDeque};

use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::statistics::{WriterId, WriterRecord};

/// How many requests may wait, and how many stored ones are remembered for a restore. Each takes
/// about 200 bytes.
pub(super) const MOST_REQUESTS: usize = 100_000;

/// A restore or a failover stops the writes for longer than this.
const PAUSE_MS: i64 = 200;
const MOST_SAMPLES: usize = 32;

/// Its places count from 1, and are never reused.
#[derive(Default)]
pub(super) struct Queue {
    waiting: VecDeque<WriterRecord>,
    /// The place of each request that waits, which its repeats share.
    requests: HashMap<WriterId, u64>,
    /// The sum of what waits.
    pub held: Tally,
    /// The last place that the store has.
    pub stored: u64,
    /// The latest writers that it has, oldest first.
    recent: VecDeque<WriterRecord>,
    /// The last place at the latest audit, and before each pause since. A loss would end at one of them.
    samples: VecDeque<u64>,
    stored_at_ms: i64,
}

impl Queue {
    pub fn last_place(&self) -> u64 {
        self.stored + self.waiting.len() as u64
    }

    /// Gives the request's place, unless there is no room.
    pub fn add_request(&mut self, request: WriterRecord) -> Option<u64> {
        if let Some(&place) = self.requests.get(&request.id) {
            return Some(place);
        }
        (self.waiting.len() < MOST_REQUESTS).then(|| {
            self.add(request);
            self.requests.insert(request.id, self.last_place());
            self.last_place()
        })
    }

    pub fn add(&mut self, writer: WriterRecord) {
        self.held += writer.totals;
        self.waiting.push_back(writer);
    }

    /// What waits behind `place`.
    pub fn after(&self, place: u64) -> impl Iterator<Item = WriterRecord> {
        self.waiting.range(place.saturating_sub(self.stored) as usize..).copied()
    }

    /// Notes that the store has the first `count`.
    pub fn confirm(&mut self, count: usize, now_ms: i64) {
        if now_ms - std::mem::replace(&mut self.stored_at_ms, now_ms) > PAUSE_MS {
            self.samples.push_back(self.stored);
            self.samples.drain(..self.samples.len().saturating_sub(MOST_SAMPLES));
        }
        for writer in self.waiting.drain(..count) {
            self.requests.remove(&writer.id);
            self.held = self.held.since(&writer.totals);
            if self.recent.len() == MOST_REQUESTS {
                self.recent.pop_front();
            }
            self.recent.push_back(writer);
        }
        self.stored += count as u64;
    }

    /// Some stored writers, of which a store that has lost any would lack one.
    pub fn samples(&self) -> impl Iterator<Item = WriterRecord> {
        self.samples.iter().chain([&self.stored]).filter_map(|&place| self.stored_at(place))
    }

    /// Notes that the store had the samples up to `place`.
    pub fn pass_audit(&mut self, place: u64) {
        self.samples.retain(|&sample| sample > place);
        self.samples.push_front(place);
    }

    /// The writer that was stored at `place`, or else the oldest that is remembered.
    fn stored_at(&self, place: u64) -> Option<WriterRecord> {
        let age = (self.stored - place) as usize;
        self.recent.get(self.recent.len().saturating_sub(age + 1)).copied()
    }

    /// Has everything that is remembered stored again.
    pub fn repeat_recent(&mut self) {
        std::mem::take(&mut self.recent).into_iter().for_each(|writer| self.add(writer));
    }
}
