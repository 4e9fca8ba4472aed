//! The names of openings.

use checkmate_analysis::opening::Opening;
use checkmate_domain::AnyGame;

/// A table of named positions of standard chess.
pub trait OpeningNames: Send + Sync {
    /// The name of the last position of `game` that has one, however it was reached. A game of
    /// another variant has none.
    fn of(&self, game: &dyn AnyGame) -> Option<Opening>;
}
