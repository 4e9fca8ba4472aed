//! Days of the calendar, in UTC.

use std::fmt;
use std::str::FromStr;

use jiff::SignedDuration;
use jiff::civil::{Date, date};

/// A day in UTC. It is written as `2026-12-25`, which sorts as the days do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Day(Date);

/// The days from one to another. Both count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DayRange {
    from: Day,
    to: Day,
}

/// Why text is no day, or two days are no range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DayError {
    /// It is written otherwise, or the month has no such day.
    #[error("a day is a date of the calendar, written as 2026-12-25")]
    Unreadable,
    /// The range ends before it begins.
    #[error("the range ends on {to}, before it begins on {from}")]
    Reversed {
        /// Its first day.
        from: Day,
        /// Its last.
        to: Day,
    },
}

impl Day {
    /// The day of a moment, given in milliseconds since 1970.
    pub fn at(moment_ms: i64) -> Self {
        Self(date(1970, 1, 1).saturating_add(SignedDuration::from_millis(moment_ms.max(0))))
    }

    /// Its digits as one number, such as 20261225.
    pub fn number(self) -> i64 {
        let Self(date) = self;
        i64::from(date.year()) * 10_000 + i64::from(date.month()) * 100 + i64::from(date.day())
    }

    /// The day with that [`number`](Self::number).
    pub fn from_number(number: i64) -> Option<Self> {
        format!("{:04}-{:02}-{:02}", number / 10_000, number / 100 % 100, number % 100).parse().ok()
    }
}

impl FromStr for Day {
    type Err = DayError;

    fn from_str(text: &str) -> Result<Self, DayError> {
        let text = text.trim();
        // Otherwise `25-12-26` would be a day of the year 25.
        let has_year = text.bytes().take_while(u8::is_ascii_digit).count() == 4;
        let date = Date::strptime("%Y-%m-%d", text).ok().filter(|_| has_year);
        date.map(Self).ok_or(DayError::Unreadable)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl DayRange {
    /// Every day.
    pub const ALL: Self = Self { from: Day(date(0, 1, 1)), to: Day(Date::MAX) };

    /// Whether `day` is one of its days.
    pub fn contains(self, day: Day) -> bool {
        (self.from..=self.to).contains(&day)
    }

    /// An end that is not given is open.
    pub fn new(from: Option<Day>, to: Option<Day>) -> Result<Self, DayError> {
        let (from, to) = (from.unwrap_or(Self::ALL.from), to.unwrap_or(Self::ALL.to));
        if from <= to { Ok(Self { from, to }) } else { Err(DayError::Reversed { from, to }) }
    }

    /// Its first day.
    pub fn first(self) -> Day {
        self.from
    }

    /// Its last day.
    pub fn last(self) -> Day {
        self.to
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_ends_at_midnight_in_utc() {
        const LEAP_DAY_MS: i64 = 1_709_164_800_000;
        assert_eq!(Day::at(LEAP_DAY_MS - 1).to_string(), "2024-02-28");
        assert_eq!(Day::at(LEAP_DAY_MS).number(), 20_240_229);
        assert_eq!(Day::from_number(20_240_229), Some(Day::at(LEAP_DAY_MS + 86_399_999)));
    }

    #[test]
    fn only_a_date_with_its_year_first_is_a_day() {
        assert_eq!(" 2026-1-5 ".parse::<Day>().unwrap().to_string(), "2026-01-05");
        for text in ["", "25-12-26", "2026-02-29", "2026-12", "-026-01-01", "2026-12-25T10:00"] {
            assert_eq!(text.parse::<Day>(), Err(DayError::Unreadable), "{text}");
        }
    }
}
