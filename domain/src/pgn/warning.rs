use std::fmt;

use super::electronic_board::false_last_move;
use super::{Entry, GameResult};
use crate::pgn_syntax::score::Score;
use crate::{AnyGame, Color, DrawReason, MoveNumber, Square, Status, Warning};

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
    /// Some text is no move, sign, comment or tag that counts. This is the first such text.
    #[non_exhaustive]
    UnreadText {
        /// Its line, counted from 1.
        line: usize,
        /// Its start.
        text: Excerpt,
    },
    /// The board contradicts a sign of a move of the main line. This is the first such move.
    #[non_exhaustive]
    FalseSign {
        /// Its place in the game.
        at: MoveNumber,
        /// The move as it was written.
        text: Excerpt,
        /// `x`, `+` or `#`.
        sign: char,
    },
    /// The move numbers skip some, as when a pair of moves was left out.
    #[non_exhaustive]
    MoveNumberGap {
        /// The number before the gap.
        after: u32,
        /// The number that follows it.
        next: u32,
    },
    /// The last move looks like what an electronic board records when the kings are put in the
    /// centre to give the result.
    #[non_exhaustive]
    KingsToCentre {
        /// Its place in the game.
        at: MoveNumber,
        /// Where the king goes.
        to: Square,
    },
}

/// The first few characters of a text. It displays as them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Excerpt {
    bytes: [u8; Self::MAX_BYTES],
    length: u8,
    is_cut: bool,
}

impl Excerpt {
    const MAX_BYTES: usize = 30;

    fn of(text: &str) -> Self {
        let (mut bytes, length) = ([0; Self::MAX_BYTES], text.floor_char_boundary(Self::MAX_BYTES));
        bytes[..length].copy_from_slice(&text.as_bytes()[..length]);
        Self { bytes, length: length as u8, is_cut: length < text.len() }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = String::from_utf8_lossy(&self.bytes[..self.length.into()]);
        write!(f, "{text}{}", if self.is_cut { "…" } else { "" })
    }
}

impl ScoreWarning {
    #[inline]
    pub(super) fn results_disagree(tag: Option<Score>, ending: Option<Score>) -> Option<Self> {
        let (tag, ending) = tag.zip(ending).filter(|(tag, ending)| !tag.agrees_with(*ending))?;
        let texts = [tag.as_str(), ending.as_str()];
        Some(Self::ResultsDisagree { tag: tag.result(), movetext: ending.result(), texts })
    }

    pub(super) fn unread_text(line: usize, text: &str) -> Self {
        Self::UnreadText { line, text: Excerpt::of(text) }
    }

    /// The warning for a game that went on past an automatic draw, if it did.
    pub fn played_past_draw(game: &dyn AnyGame) -> Option<Self> {
        game.first_automatic_draw().map(|(ply, reason)| Self::PlayedPastDraw { ply, reason })
    }

    pub(super) fn false_sign(at: MoveNumber, text: &str, sign: char) -> Self {
        Self::FalseSign { at, text: Excerpt::of(text), sign }
    }

    /// The warning for the first gap in the numbers of a main line.
    pub fn move_number_gap(entries: &[Entry<'_>]) -> Option<Self> {
        entries.iter().find_map(|&Entry { gap_after, number, .. }| {
            Some(Self::MoveNumberGap { after: gap_after?, next: number?.number })
        })
    }

    /// The warning for a game with this `result` whose last move was probably never played.
    pub fn kings_to_centre(game: &dyn AnyGame, result: GameResult) -> Option<Self> {
        let to = false_last_move(game, result)?.to();
        Some(Self::KingsToCentre { at: game.number_at(game.ply() - 1), to })
    }

    /// Whether it is a trace of a slip in writing the moves down.
    pub const fn is_slip(&self) -> bool {
        matches!(
            self,
            Self::FalseSign { .. } | Self::MoveNumberGap { .. } | Self::KingsToCentre { .. }
        )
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
            Self::UnreadText { .. } => "unread_text",
            Self::FalseSign { .. } => "false_sign",
            Self::MoveNumberGap { .. } => "move_number_gap",
            Self::KingsToCentre { .. } => "kings_to_centre",
        }
    }
}

impl fmt::Display for ScoreWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Start(warning) => warning.fmt(f),
            Self::PlayedPastDraw { ply, reason } => {
                write!(f, "The game was drawn at ply {ply} ({reason}), but the moves go on.")
            }
            Self::ResultContradictsBoard { text, status, .. } => write!(
                f,
                "The result is given as {text}, but the final position makes it {} ({}).",
                GameResult::from(status),
                status.draw_reason().map_or(status.name().replace('_', " "), |it| it.to_string())
            ),
            Self::WinnerCannotMate(winner) => {
                write!(f, "{winner} is given the win, but lacks the material to mate.")
            }
            Self::ResultsDisagree { texts: [tag, movetext], .. } => {
                write!(f, "The Result tag says {tag}, but the moves end with {movetext}.")
            }
            Self::UnreadText { line, text } => write!(
                f,
                "{:?} on line {line} is not read as a part of the game, and is kept as a comment.",
                text.to_string()
            ),
            Self::FalseSign { at, text, sign } => {
                let fact = match sign {
                    'x' => "takes nothing",
                    '+' => "gives no check",
                    _ => "does not mate",
                };
                write!(f, "{at} {text} {fact}, so this move or an earlier one may be miswritten.")
            }
            Self::MoveNumberGap { after, next } => write!(
                f,
                "The move numbers go from {after} to {next}, so moves may have been left out."
            ),
            Self::KingsToCentre { at, to } => write!(
                f,
                "The last move, {at} K{to}, may never have been played. An electronic board records \
                 such a move when the kings are put in the centre to give the result."
            ),
            Self::MissingResult => {
                f.write_str("No result follows the moves, so the game may have been cut short.")
            }
        }
    }
}
