//! A range of dates.

use super::text::ends;
use crate::date::Date;

/// From one day to another, with both.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dates(Date, Date);

impl Dates {
    pub fn read(text: &str) -> Result<Self, String> {
        let end = |text: &str, year| {
            if text.is_empty() { Some(Date(year, 0, 0)) } else { Date::typed(text) }
        };
        let range =
            || ends(text).and_then(|(first, last)| Some((end(first, 0)?, end(last, 9999)?)));
        match Date::typed(text).map(|date| (date, date)).or_else(range) {
            Some((first, last)) if first.first_day() <= last.last_day() => {
                Ok(Self(first.first_day(), last.last_day()))
            }
            Some(_) => Err("Write the earlier date first, as in 2025-09..2026-06.".to_owned()),
            None => {
                Err("Write a year, a month, a day or a range of them, such as 2025, 2025-09-14.. \
                         or 2025-09..2026-06."
                    .to_owned())
            }
        }
    }

    /// Whether every day that `date` may be is among them.
    pub fn contain(self, date: Date) -> bool {
        self.0 <= date.first_day() && date.last_day() <= self.1
    }
}
