//! Dates, of which the month and the day are often unknown.

use std::fmt;

use checkmate_domain::pgn::Tag;

use crate::tags::value;

/// A year, a month and a day. The last two are 0 if they are not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date(pub u16, pub u8, pub u8);

impl Date {
    /// When a game was played, if at least its year is known.
    pub fn of(tags: &[Tag<'_>]) -> Option<Self> {
        ["Date", "UTCDate"].into_iter().find_map(|name| Self::written(value(tags, name)?))
    }

    /// When its event began, if the game says.
    pub(crate) fn of_event(tags: &[Tag<'_>]) -> Option<Self> {
        Self::written(value(tags, "EventDate")?)
    }

    /// Whether the two may be one day.
    pub(crate) fn may_be(self, other: Self) -> bool {
        self.first_day() <= other.last_day() && other.first_day() <= self.last_day()
    }

    /// As a tag has it: `1858.??.??`, `2025-09-14`, or the other way round, `14.09.2025`.
    fn written(text: &str) -> Option<Self> {
        let mut parts = text.split(['.', '-', '/', ' ']);
        let [first, month, last] = [(); 3].map(|()| parts.next().unwrap_or_default());
        let (year, month, day) = match (first.len(), last.len()) {
            (4, _) => (first, month, last),
            (_, 4) if text.contains('.') => (last, month, first),
            // With slashes, the day comes first in some countries and the month in others.
            (_, 4) => (last, "", ""),
            _ => return None,
        };
        let within = |text: &str, most| text.parse().ok().filter(|&it| it <= most).unwrap_or(0);
        let (year, month) = (year.parse().ok().filter(|&it| it > 0)?, within(month, 12));
        Some(Self(year, month, if month == 0 { 0 } else { within(day, 31) }))
    }

    /// As a person types it, with nothing left to guess: `2025`, `2025-09` or `2025.09.14`.
    pub(crate) fn typed(text: &str) -> Option<Self> {
        let text = text.trim_end_matches(".??");
        let date = Self::written(text)
            .filter(|_| text.bytes().take_while(u8::is_ascii_digit).count() == 4)?;
        let known = 1 + usize::from(date.1 > 0) + usize::from(date.2 > 0);
        let is_a_day = date.2 <= Self(date.0, date.1, 0).last_day().2;
        (text.split(['.', '-', '/', ' ']).count() == known && is_a_day).then_some(date)
    }

    pub(crate) fn first_day(self) -> Self {
        Self(self.0, self.1.max(1), self.2.max(1))
    }

    pub(crate) fn last_day(self) -> Self {
        let Self(year, month, day) = self;
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        match month {
            0 => Self(year, 12, 31),
            _ if day > 0 => self,
            2 => Self(year, month, 28 + u8::from(is_leap)),
            4 | 6 | 9 | 11 => Self(year, month, 30),
            _ => Self(year, month, 31),
        }
    }
}

/// As PGN writes it, but without the parts that are not known.
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.0)?;
        [self.1, self.2].into_iter().filter(|&it| it > 0).try_for_each(|it| write!(f, ".{it:02}"))
    }
}
