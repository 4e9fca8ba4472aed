//! Whether each side can still mate.

use checkmate_domain::AnyGame;

use super::referee::NamedMove;

/// Looks for any series of legal moves that ends in each side's mate.
pub trait WinnabilityJudge: Send + Sync {
    /// What can be proven in the time allowed about the position of `game`. It may take seconds.
    fn judge(
        &self,
        game: &dyn AnyGame,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Winnability, Busy>;
}

/// Each side's chance to mate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Winnability {
    /// The position.
    pub fen: String,
    /// White's chance.
    pub white: MatingChance,
    /// Black's chance.
    pub black: MatingChance,
}

/// Whether a side can mate by any series of legal moves, with the opponent's help.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MatingChance {
    /// It can, by these moves. They have been replayed; there are none if it has mated already.
    Helpmate(Vec<NamedMove>),
    /// It cannot.
    Impossible,
    /// Neither was proven.
    Undecided,
}

/// As many searches are running as may, so this one was never started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("too many searches for a mate are running; try again shortly")]
pub struct Busy;
