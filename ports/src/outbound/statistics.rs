//! Where the statistics are kept. This is all that the statistics service sees of a store.

use std::cmp::Reverse;
use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use async_trait::async_trait;
use checkmate_domain::tally::{Counter, Tally};

use super::StoreResult;
use crate::{Day, DayRange};

/// How many writers one [`save`](StatisticsStore::save) may carry.
pub const MOST_WRITERS: usize = 256;

/// Keeps each writer's totals, and their sums.
///
/// An increment cannot be retried, because after a timeout nobody knows whether it landed. Absolute
/// totals that only grow can: saving them twice, or late, changes nothing.
///
/// A writer is one process on one day, or one request that may be repeated. So a day is the sum of
/// its writers. There may be millions, and reading must not slow with their number.
///
/// Every call ends within the adapter's own deadline, and may be dropped before that.
#[async_trait]
pub trait StatisticsStore: Send + Sync {
    /// The kind of store, such as `redis`.
    fn name(&self) -> &'static str;

    /// Durably raises the totals of `writers`, which have been [`merged`]. An earlier call may reach
    /// the database after a later one, and must then lose. A writer that the store has under another
    /// day stays as it is, so a request that is repeated after midnight counts once.
    async fn save(&self, writers: &[WriterRecord]) -> StoreResult<()>;

    /// What the sums have of `writer`. After a restore it may be less than they had.
    async fn saved(&self, writer: WriterId) -> StoreResult<Tally>;

    /// The sum over all writers, including every `save` that has returned on any server.
    async fn totals(&self) -> StoreResult<Tally>;

    /// The sum for each day of `range` that has a writer, oldest first.
    async fn days(&self, range: DayRange) -> StoreResult<Vec<(Day, Tally)>>;

    /// Proves that the database takes this process's counts, by a write that counts nothing.
    async fn ping(&self) -> StoreResult<()>;
}

/// All that is stored of one writer. As text it is a line: its id, its day or `-`, and its [`Counts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WriterRecord {
    /// Its id.
    pub id: WriterId,
    /// Its day, unless it ran before days were kept.
    pub day: Option<Day>,
    /// Its totals.
    pub totals: Tally,
}

/// The latest record of each writer, in the order of their ids, which is that of a database's locks.
pub fn merged(writers: impl IntoIterator<Item = WriterRecord>) -> Vec<WriterRecord> {
    let mut writers = Vec::from_iter(writers);
    writers.sort_by_key(|writer| (writer.id, Reverse(writer.totals.boards())));
    writers.dedup_by_key(|writer| writer.id);
    writers
}

/// Names one writer. It is never reused, or new totals would hide under old ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WriterId(pub u128);

impl WriterId {
    const REQUEST: u128 = 1 << 127;

    /// The id of one process on one day.
    pub fn of_process(random: u128) -> Self {
        Self(random & !Self::REQUEST)
    }

    /// The id of a request, and of its repeats.
    pub fn of_request(fingerprint: u128) -> Self {
        Self(fingerprint | Self::REQUEST)
    }

    /// Whether a running process may still raise its totals.
    pub fn may_grow(self) -> bool {
        self.0 & Self::REQUEST == 0
    }
}

/// A tally as text, such as `white=3 queen=3`.
pub struct Counts(pub Tally);

/// Text that is no writer, or no counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unreadable;

impl fmt::Display for WriterId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl FromStr for WriterId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        u128::from_str_radix(text, 16).map(Self)
    }
}

impl fmt::Display for WriterRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let day = self.day.map_or("-".into(), |day| day.to_string());
        write!(f, "{} {day} {}", self.id, Counts(self.totals))
    }
}

impl FromStr for WriterRecord {
    type Err = Unreadable;

    fn from_str(line: &str) -> Result<Self, Unreadable> {
        let [id, day, counts] = Vec::from_iter(line.splitn(3, ' '))[..] else {
            return Err(Unreadable);
        };
        let day = (day != "-").then(|| day.parse()).transpose().map_err(|_| Unreadable)?;
        Ok(Self {
            id: id.parse().map_err(|_| Unreadable)?,
            day,
            totals: counts.parse::<Counts>()?.0,
        })
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = self.0.iter().filter(|&(_, count)| count > 0);
        let counts = counts.map(|(counter, count)| format!("{}={count}", counter.key()));
        f.write_str(&Vec::from_iter(counts).join(" "))
    }
}

impl FromStr for Counts {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        let mut tally = Tally::default();
        for word in text.split_whitespace() {
            let (key, count) = word.split_once('=').ok_or(Unreadable)?;
            tally[Counter::from_key(key).ok_or(Unreadable)?] =
                count.parse().map_err(|_| Unreadable)?;
        }
        Ok(Self(tally))
    }
}
