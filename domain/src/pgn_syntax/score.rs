//! Every result that article 10.2 allows. An arbiter's penalty can give three that PGN lacks.

use super::GameResult;
use crate::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    Usual(GameResult),
    /// Half a point for this side, and none for the other.
    HalfTo(Color),
    /// `0-0`.
    DoubleForfeit,
}

impl Score {
    pub(crate) const UNKNOWN: Self = Self::Usual(GameResult::Unknown);

    pub(crate) fn from_text(text: &str) -> Option<Self> {
        match text {
            "1-0" => Some(Self::Usual(GameResult::Win(Color::White))),
            "0-1" => Some(Self::Usual(GameResult::Win(Color::Black))),
            "1/2-1/2" | "1/2" | "½" | "0.5" => Some(Self::Usual(GameResult::Draw)),
            "*" => Some(Self::UNKNOWN),
            _ => Self::from_points(text),
        }
    }

    fn from_points(text: &str) -> Option<Self> {
        let half_points = |points: &str| match points {
            "0" => Some(0),
            "1/2" | "½" | "0.5" => Some(1),
            "1" => Some(2),
            _ => None,
        };
        let (white, black) = text.split_once(['-', '–', '—', '−', ':'])?;
        Some(match (half_points(white.trim())?, half_points(black.trim())?) {
            (2, 0) => Self::Usual(GameResult::Win(Color::White)),
            (0, 2) => Self::Usual(GameResult::Win(Color::Black)),
            (1, 1) => Self::Usual(GameResult::Draw),
            (1, 0) => Self::HalfTo(Color::White),
            (0, 1) => Self::HalfTo(Color::Black),
            (0, 0) => Self::DoubleForfeit,
            _ => return None,
        })
    }

    /// As one of PGN's four results.
    pub(crate) fn result(self) -> GameResult {
        if let Self::Usual(result) = self { result } else { GameResult::Unknown }
    }

    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::HalfTo(side) => side.choose("1/2-0", "0-1/2"),
            _ => self.result().as_str(),
        }
    }
}
