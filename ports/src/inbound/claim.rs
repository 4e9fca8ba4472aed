//! Ruling on a claim of a draw.

use checkmate_analysis::claim::Ruling;
use checkmate_domain::{Color, IllegalMove, MoveNumber, Warning};

use super::referee::{RefereeError, Start};

/// Rules on threefold repetition and fifty moves. It stores nothing.
pub trait ClaimJudge: Send + Sync {
    /// The ruling, with what was assumed or dropped in reading the start.
    fn rule(&self, claim: &Claim) -> Result<(Ruling, Vec<Warning>), ClaimError>;
}

/// A claim, and the game that it is made in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claim {
    /// The game.
    pub game: Start,
    /// The move that is due when it is made. By default it is made after the last.
    pub at: Option<MoveNumber>,
    /// The player who claims. By default it is the one to move.
    pub by: Option<Color>,
    /// The move that the player announces, in the language of the game's.
    pub intends: Option<String>,
}

/// Why there is no ruling.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ClaimError {
    /// The game cannot be replayed as far as the claim.
    #[error(transparent)]
    Game(#[from] RefereeError),
    /// The game has no such move.
    #[error("The game has no move {at} A claim can be made from {first} to {last}")]
    NoSuchMove {
        /// What was asked for.
        at: MoveNumber,
        /// Its first move.
        first: MoveNumber,
        /// The move that would follow its last.
        last: MoveNumber,
    },
    /// The intended move cannot be played.
    #[error("The intended move cannot be played. {cause}")]
    Intended {
        /// The move as it was written.
        text: String,
        /// Why not.
        cause: IllegalMove,
    },
}
