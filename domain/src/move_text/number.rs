//! Move numbers as they are printed.

use std::fmt;
use std::str::FromStr;

use crate::Color;

/// A move's place in a game. It parses from, and displays as, `12.` for White and `12...` for Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveNumber {
    /// The number, from 1.
    pub number: u32,
    /// The side that moves.
    pub turn: Color,
}

impl MoveNumber {
    /// How many plies come before it, had the game begun with White's first move.
    pub fn plies(self) -> i64 {
        2 * (i64::from(self.number) - 1) + self.turn.index() as i64
    }

    /// The place that is `plies` later, or earlier if that is negative.
    #[must_use]
    pub fn after(self, plies: i64) -> Self {
        let plies = self.plies() + plies;
        Self { number: (plies.div_euclid(2) + 1) as u32, turn: Color::ALL[(plies & 1) as usize] }
    }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number, self.turn.choose(".", "..."))
    }
}

impl FromStr for MoveNumber {
    type Err = NoMoveNumber;

    /// A bare number is White's move, and `12. ...` is Black's.
    fn from_str(text: &str) -> Result<Self, NoMoveNumber> {
        let digits = text.trim().trim_end_matches(|c: char| ".…".contains(c) || c.is_whitespace());
        let number = digits.parse().ok().filter(|&number| number > 0).ok_or(NoMoveNumber)?;
        let is_black = text.contains('…') || text.matches('.').count() > 1;
        Ok(Self { number, turn: if is_black { Color::Black } else { Color::White } })
    }
}

/// A text is no [`MoveNumber`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NoMoveNumber;

impl fmt::Display for NoMoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Write 52. for White's 52nd move, or 52... for Black's.")
    }
}

impl std::error::Error for NoMoveNumber {}
