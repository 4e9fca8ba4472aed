//! Every result that article 10.2 allows, and forfeits. PGN itself has only four of them.

use super::GameResult;
use super::text::decode;
use crate::Color;

/// No spelling of a result is longer.
pub(super) const MAX_RESULT_BYTES: usize = 32;

/// A game's result as an arbiter records it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// One of PGN's four results.
    Usual(GameResult),
    /// Half a point for this side, and none for the other.
    HalfTo(Color),
    /// `0-0`.
    BothLose,
    /// `+/-`, `-/+` or `-/-`: the side that came to the board, if one did.
    Forfeit(Option<Color>),
}

impl Score {
    /// `*`: the game has no result yet.
    pub const UNKNOWN: Self = Self::Usual(GameResult::Unknown);

    /// What it gives `side`: 2 for a win and 1 for a draw. A game with no result gives nothing yet.
    pub fn half_points(self, side: Color) -> Option<u8> {
        Some(match self {
            Self::UNKNOWN => return None,
            Self::Usual(GameResult::Draw) => 1,
            Self::HalfTo(to) => u8::from(to == side),
            _ => 2 * u8::from(self.result() == GameResult::Win(side)),
        })
    }

    /// The tag's, or failing that the one after the moves. A forfeit says more than the `1-0` that
    /// stands for it.
    pub(crate) fn on_record(tagged: Option<Self>, ending: Option<Self>) -> Self {
        let tagged = tagged.filter(|&score| score != Self::UNKNOWN);
        match (tagged, ending) {
            (Some(Self::Usual(result)), Some(forfeit @ Self::Forfeit(Some(_))))
                if forfeit.result() == result =>
            {
                forfeit
            }
            _ => tagged.or(ending).unwrap_or(Self::UNKNOWN),
        }
    }

    pub(crate) fn from_text(text: &str) -> Option<Self> {
        Self::from_bytes(text.as_bytes())
    }

    pub(super) fn from_bytes(word: &[u8]) -> Option<Self> {
        Some(Self::Usual(match word {
            b"1-0" => GameResult::Win(Color::White),
            b"0-1" => GameResult::Win(Color::Black),
            b"1/2-1/2" => GameResult::Draw,
            b"*" => GameResult::Unknown,
            _ => match &*decode(word) {
                "1/2" | "½" | "0.5" | "=-=" | "=:=" => GameResult::Draw,
                text => return Self::from_points(text).or_else(|| Self::from_signs(text)),
            },
        }))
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
            (0, 0) => Self::BothLose,
            _ => return None,
        })
    }

    /// A forfeit, as crosstables and pairing programs write it: `+:-`, `1F-0F` or `1-0 (forfeit)`.
    fn from_signs(text: &str) -> Option<Self> {
        if text.len() > MAX_RESULT_BYTES || !text.starts_with(['+', '-', '–', '—', '−', '0', '1'])
        {
            return None;
        }
        let plain = |symbol: char| match symbol {
            '–' | '—' | '−' | ':' | '/' => Some('-'),
            ' ' | '(' | ')' | '.' => None,
            _ => Some(symbol.to_ascii_lowercase()),
        };
        let signs: String = text.chars().filter_map(plain).collect();
        let words = ["forfeit", "default", "def", "w-o", "ff", "f"];
        let points = words.into_iter().find_map(|word| signs.strip_suffix(word));
        Some(Self::Forfeit(match (&*signs, points) {
            ("+--" | "+-" | "1f-0", _) | (_, Some("1-0" | "1f-0")) => Some(Color::White),
            ("--+" | "-+" | "0f-1", _) | (_, Some("0-1" | "0f-1")) => Some(Color::Black),
            (_, Some("0-0" | "0f-0")) => None,
            // Dashes alone are a blank.
            ("---", _) if text.contains(['/', ':']) => None,
            _ => return None,
        }))
    }

    /// Whether `word`, which spells it, may be something else among the moves: `0-0` is castling
    /// too, and `+/-` says that White stands better.
    pub(crate) fn is_ambiguous(self, word: &[u8]) -> bool {
        matches!(self, Self::BothLose | Self::Forfeit(Some(_)))
            && !word.iter().any(|byte| *byte == b':' || byte.is_ascii_alphabetic())
    }

    /// Whether a `Result` tag makes it plain that such a word is the result.
    pub(crate) fn is_announced_by(self, tag: Option<Self>) -> bool {
        tag.is_some_and(|tag| tag == self || (tag, self) == (Self::Forfeit(None), Self::BothLose))
    }

    /// Whether it is not one of a game that was played to its end.
    pub(crate) fn is_forfeit(self) -> bool {
        matches!(self, Self::BothLose | Self::Forfeit(_))
    }

    /// Programs that keep to PGN's four results write a forfeit as a win or as `*`, and a loss for
    /// both sides as anything.
    pub(crate) fn agrees_with(self, other: Self) -> bool {
        let stands_for = |forfeit: Self, written: Self| match (forfeit, written) {
            (Self::Forfeit(Some(_)), _) => {
                [Self::UNKNOWN, Self::Usual(forfeit.result())].contains(&written)
            }
            (_, Self::Forfeit(Some(_))) => false,
            _ => forfeit.is_forfeit(),
        };
        self == other || stands_for(self, other) || stands_for(other, self)
    }

    /// As one of PGN's four results.
    pub(crate) fn result(self) -> GameResult {
        match self {
            Self::Usual(result) => result,
            Self::Forfeit(Some(winner)) => GameResult::Win(winner),
            _ => GameResult::Unknown,
        }
    }

    /// As in `1-0`, `1/2-0` or `+/-`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Usual(result) => result.as_str(),
            Self::HalfTo(side) => side.choose("1/2-0", "0-1/2"),
            Self::BothLose => "0-0",
            Self::Forfeit(Some(winner)) => winner.choose("+/-", "-/+"),
            Self::Forfeit(None) => "-/-",
        }
    }

    /// A spelling that is read as this result after the moves of a game with this `Result` tag.
    pub(crate) fn as_ending(self, tag: Option<Self>) -> &'static str {
        match self {
            Self::BothLose if !self.is_announced_by(tag) => "0:0",
            Self::Forfeit(Some(winner)) if !self.is_announced_by(tag) => {
                winner.choose("+:-", "-:+")
            }
            _ => self.as_str(),
        }
    }
}
