//! Programs that play a seat.

use std::time::Duration;

use checkmate_domain::{AnyGame, Move};

/// Chooses moves. It keeps nothing about a game, so any server can take any turn.
pub trait Engine: Send + Sync {
    /// Whether it plays the variant of this name.
    fn plays(&self, variant: &str) -> bool;

    /// A legal move for the side to move in `game`, which has one.
    ///
    /// It blocks for about `time` at most, and for a bounded while longer if the engine is at
    /// fault. It returns soon after `abandoned` says that the move is no longer wanted.
    fn choose(
        &self,
        game: &dyn AnyGame,
        time: Duration,
        abandoned: &dyn Fn() -> bool,
    ) -> Result<Move, EngineError>;
}

/// Why an engine gave no move, for the operator's log.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EngineError {
    /// It could not be started, it ended, or it did not answer.
    #[error("{0}")]
    NoMove(String),
    /// It named a move that cannot be played.
    #[error("{0}")]
    IllegalMove(String),
}
