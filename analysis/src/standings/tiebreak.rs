//! The tie-breaks, and the order in which an organiser applies them.

use std::fmt;
use std::str::FromStr;

use checkmate_domain::words::listed;

use crate::names::bare;

/// A way to order players who have the same score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiebreak {
    /// The points from the games with each other (article 6).
    DirectEncounter,
    /// The number of wins, with those by forfeit (7.1).
    Wins,
    /// The number of wins at the board (7.2).
    GamesWon,
    /// The sum of each game's points times that opponent's score (9.1).
    SonnebornBerger,
    /// The points against those who have half the greatest possible score, or more (9.2).
    Koya,
}

impl Tiebreak {
    /// Every tie-break.
    pub const ALL: [Self; 5] =
        [Self::DirectEncounter, Self::Wins, Self::GamesWon, Self::SonnebornBerger, Self::Koya];

    /// Its name in snake case.
    pub const fn name(self) -> &'static str {
        self.names().0
    }

    /// FIDE's abbreviation, such as `SB`.
    pub const fn abbreviation(self) -> &'static str {
        self.names().1
    }

    /// Its name in a sentence.
    pub const fn title(self) -> &'static str {
        self.names().2
    }

    const fn names(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::DirectEncounter => ("direct_encounter", "DE", "direct encounter"),
            Self::Wins => ("wins", "WIN", "wins"),
            Self::GamesWon => ("games_won", "WON", "games won at the board"),
            Self::SonnebornBerger => ("sonneborn_berger", "SB", "Sonneborn-Berger"),
            Self::Koya => ("koya", "KS", "Koya"),
        }
    }
}

/// By its name or its abbreviation. Letter case, spaces and punctuation do not count.
impl FromStr for Tiebreak {
    type Err = BadTiebreak;

    fn from_str(text: &str) -> Result<Self, BadTiebreak> {
        let typed = bare(text);
        let is_named = |it: &Self| [it.name(), it.abbreviation()].map(bare).contains(&typed);
        Self::ALL.into_iter().find(is_named).ok_or_else(|| match &*typed {
            "bh" | "buchholz" => BadTiebreak::Buchholz,
            _ => BadTiebreak::Unknown,
        })
    }
}

/// Tie-breaks in the order in which they apply. Each splits only those who are still level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiebreaks(Vec<Tiebreak>);

impl Tiebreaks {
    /// The first comes first.
    pub fn in_order(&self) -> &[Tiebreak] {
        &self.0
    }
}

impl Default for Tiebreaks {
    fn default() -> Self {
        use Tiebreak::{DirectEncounter, Koya, SonnebornBerger, Wins};
        Self(vec![DirectEncounter, Wins, SonnebornBerger, Koya])
    }
}

/// A list with commas, such as `sb,wins`, or `none`.
impl FromStr for Tiebreaks {
    type Err = BadTiebreak;

    fn from_str(text: &str) -> Result<Self, BadTiebreak> {
        let mut order = Vec::new();
        for name in text.split(',').filter(|_| bare(text) != "none") {
            match name.parse()? {
                again if order.contains(&again) => return Err(BadTiebreak::Twice(again)),
                tiebreak => order.push(tiebreak),
            }
        }
        Ok(Self(order))
    }
}

/// Why a list of tie-breaks cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadTiebreak {
    /// No tie-break has this name.
    Unknown,
    /// FIDE forbids it in a round robin.
    Buchholz,
    /// This one is listed twice.
    Twice(Tiebreak),
}

impl fmt::Display for BadTiebreak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Twice(tiebreak) => return write!(f, "{} is listed twice.", tiebreak.name()),
            Self::Buchholz => f.write_str("FIDE forbids Buchholz in a round robin. ")?,
            Self::Unknown => {}
        }
        let names = Tiebreak::ALL.map(|it| format!("{} ({})", it.name(), it.abbreviation()));
        write!(
            f,
            "The tie-breaks are {}. List some with commas, or write none.",
            listed(names, "and")
        )
    }
}

impl std::error::Error for BadTiebreak {}
