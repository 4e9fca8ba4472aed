use std::fmt;

use super::GameResult;
use crate::{AnyGame, Color, DrawReason, Status, Warning};

/// Something odd about a record of moves that can still be replayed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScoreWarning {
    /// Something odd about the position that it starts from.
    Start(Warning),
    /// The moves go on after the game was drawn by rule.
    #[non_exhaustive]
    PlayedPastDraw {
        /// How many moves had been played by then, counting each side's.
        ply: usize,
        /// The rule.
        reason: DrawReason,
    },
    /// The final position decides the game, and the recorded result is another.
    #[non_exhaustive]
    ResultContradictsBoard {
        /// The result on record.
        recorded: GameResult,
        /// The same as text, which may be a result that PGN lacks.
        text: &'static str,
        /// How the final position stands.
        status: Status,
    },
    /// This side is given the win, but lacks the material for one (articles 5.1.2 and 6.9).
    WinnerCannotMate(Color),
    /// The `Result` tag says one thing, and the end of the moves another.
    #[non_exhaustive]
    ResultsDisagree {
        /// The tag's result.
        tag: GameResult,
        /// The result after the last move.
        movetext: GameResult,
        /// The two as text, which may be results that PGN lacks.
        texts: [&'static str; 2],
    },
    /// No result follows the moves, as when a file was cut short.
    MissingResult,
}

impl ScoreWarning {
    /// The warning for a game that went on past an automatic draw, if it did.
    pub fn played_past_draw(game: &dyn AnyGame) -> Option<Self> {
        game.first_automatic_draw().map(|(ply, reason)| Self::PlayedPastDraw { ply, reason })
    }

    /// A stable name in snake case, such as `result_contradicts_board`.
    pub const fn code(&self) -> &'static str {
        match self {
            Self::Start(warning) => warning.code(),
            Self::PlayedPastDraw { .. } => "played_past_draw",
            Self::ResultContradictsBoard { .. } => "result_contradicts_board",
            Self::WinnerCannotMate(_) => "winner_cannot_mate",
            Self::ResultsDisagree { .. } => "results_disagree",
            Self::MissingResult => "missing_result",
        }
    }
}

impl fmt::Display for ScoreWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = |name: &str| name.replace('_', " ");
        match *self {
            Self::Start(warning) => warning.fmt(f),
            Self::PlayedPastDraw { ply, reason } => write!(
                f,
                "The game was drawn at ply {ply} ({}), but the moves go on.",
                words(reason.name())
            ),
            Self::ResultContradictsBoard { text, status, .. } => write!(
                f,
                "The result is given as {text}, but the final position makes it {} ({}).",
                GameResult::from(status),
                words(status.draw_reason().map_or(status.name(), DrawReason::name))
            ),
            Self::WinnerCannotMate(winner) => {
                write!(f, "{winner} is given the win, but lacks the material to mate.")
            }
            Self::ResultsDisagree { texts: [tag, movetext], .. } => {
                write!(f, "The Result tag says {tag}, but the moves end with {movetext}.")
            }
            Self::MissingResult => {
                f.write_str("No result follows the moves, so the game may have been cut short.")
            }
        }
    }
}
