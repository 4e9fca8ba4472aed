//! Whether a side can still mate by any series of legal moves (articles 5.1.2, 5.2.2 and 6.9).

use checkmate_domain::{Color, Position};

/// Looks for helpmates in standard chess. It may fail to decide, but never denies a mate that exists.
pub trait MatingChances: Send + Sync {
    /// Whether a quick look proves that `side` can never mate. It takes milliseconds at worst.
    fn rules_out(&self, position: &Position, side: Color) -> bool;

    /// The full search. It always ends, but may block for seconds and cannot be interrupted.
    fn search(&self, position: &Position, side: Color) -> Finding;
}

/// What a full search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// Moves in UCI that are said to end in the side's mate. The caller replays them.
    Helpmate(Vec<String>),
    /// No series of legal moves lets the side mate.
    Impossible,
    /// The search gave up, or does not apply to the position.
    Unknown,
}
