//! The main use case: judge boards, and count them in the statistics.

use async_trait::async_trait;
use checkmate_domain::detector::Board;
use checkmate_domain::tally::Tally;
use checkmate_domain::{InvalidBoard, Setup};

/// Says whether boards are checkmate, and counts them, valid or not.
#[async_trait]
pub trait Detector: Send + Sync {
    /// Judges one board and counts it.
    async fn judge(&self, setup: Setup, counting: Counting) -> (Verdict, Receipt);

    /// Judges many boards, in order. Their tally goes to [`count`](Self::count) once their answer
    /// is sure to be sent, because a batch that is refused after all will come again.
    fn judge_all(&self, setups: &[Setup]) -> (Vec<Verdict>, Tally);

    /// Adds `tally` to the statistics. It returns once the store has it, or within a second if the
    /// store does not answer. Once polled it counts, even if the caller goes away.
    async fn count(&self, tally: &Tally, counting: Counting) -> Receipt;
}

/// How often a request adds to the statistics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    /// Each time that it is made.
    EachTime,
    /// Once, however often and on whichever server it is repeated with this fingerprint.
    Once(Fingerprint),
    /// Not at all.
    Never,
}

/// The same for a request and its repeats, and different for any other request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(pub u128);

/// A judged board, or every fault that makes it invalid.
pub type Verdict = Result<Board, InvalidBoard>;

/// Where a count is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Receipt {
    /// In the store.
    Stored,
    /// In this process's memory, until the store is back.
    Held,
    /// Nowhere, since this detector keeps no statistics or was told not to count.
    NotCounted,
    /// Nowhere, since the store is down and too many fingerprints wait for it. The request must be
    /// refused, so that its sender repeats it.
    NoRoom,
}
