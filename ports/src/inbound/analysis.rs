//! Forced mates, and whether a side can mate at all.

use checkmate_domain::Move;

/// Whether a side can mate by any series of legal moves, with the opponent's help.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MatingChance {
    /// It can, by these moves. They have been replayed; there are none if it has mated already.
    Helpmate(Vec<Move>),
    /// It cannot.
    Impossible,
    /// Neither was proven.
    Undecided,
}
