use std::fmt;

use super::score::Score;
use crate::{Color, Status};

/// A game's result, as a score sheet has it. It displays as PGN writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `1-0` or `0-1`.
    Win(Color),
    /// `1/2-1/2`.
    Draw,
    /// `*`: unfinished, abandoned or not known.
    Unknown,
}

impl GameResult {
    /// Reads a result as PGN writes it, or as people do: `½-½`, `1/2`, `1:0`, `1–0`.
    pub fn from_text(text: &str) -> Option<Self> {
        match Score::from_text(text)? {
            Score::Usual(result) => Some(result),
            _ => None,
        }
    }

    /// Any result in the spelling of [`result_text`](crate::pgn::RecordedGame::result_text), also
    /// one that PGN lacks: `+/-` for `1F-0F`.
    pub fn spelling(text: &str) -> Option<&'static str> {
        Score::from_text(text).map(Score::as_str)
    }

    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Win(winner) => winner.choose("1-0", "0-1"),
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }
}

impl From<Status> for GameResult {
    fn from(status: Status) -> Self {
        match (status.winner(), status) {
            (Some(winner), _) => Self::Win(winner),
            (None, Status::Stalemate | Status::Draw(_) | Status::Adjudicated { .. }) => Self::Draw,
            (None, _) => Self::Unknown,
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
