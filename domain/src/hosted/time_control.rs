use std::fmt;
use std::str::FromStr;

use super::timing::{Bonus, Timing};

const MOST_PERIODS: usize = 8;
/// Above the longest that is written, so that whatever is stored can be read again.
const LONGEST_TEXT: usize = 256;
const LONGEST_SECONDS: u32 = 30 * 24 * 60 * 60;

/// How much time each player has, written in seconds as PGN writes it.
///
/// | text | meaning |
/// |---|---|
/// | `300` | five minutes for the game |
/// | `300+2` | and two seconds more after each move |
/// | `300d5` | and the clock waits five seconds at each move |
/// | `300b5` | and each move gets back what it took, up to five seconds |
/// | `40/5400+30:1800+30` | 90 minutes for 40 moves, then 30 more for the rest |
///
/// A last period that has a number of moves repeats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimeControl(Box<[Period]>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Period {
    /// None for the rest of the game.
    moves: Option<u16>,
    base_ms: u32,
    bonus: Bonus,
}

impl TimeControl {
    /// What each clock shows at the start.
    pub fn base_ms(&self) -> i64 {
        self.0[0].base_ms.into()
    }

    /// Whether it is so short that minutes were probably meant, as in `5+3`.
    pub fn looks_like_minutes(&self) -> bool {
        self.base_ms() < 15_000
    }

    /// How a player's move is timed, after `made` earlier ones.
    pub(super) fn timing(&self, made: usize) -> &dyn Timing {
        self.period(made).0.bonus.timing()
    }

    /// The time that a player gains on having made `made` moves, if a period ends there.
    pub(super) fn gain_after(&self, made: usize) -> i64 {
        match self.period(made) {
            (next, 0) => next.base_ms.into(),
            _ => 0,
        }
    }

    /// The period that follows `made` moves, and how many of them lie in it.
    fn period(&self, mut made: usize) -> (&Period, usize) {
        let (last, earlier) = self.0.split_last().expect("a time control has a period");
        let length = |period: &Period| period.moves.map_or(usize::MAX, usize::from);
        for period in earlier {
            match made.checked_sub(length(period)) {
                Some(beyond) => made = beyond,
                None => return (period, made),
            }
        }
        (last, made % length(last))
    }
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        if text.len() > LONGEST_TEXT || text.matches(':').count() >= MOST_PERIODS {
            return Err(fault(format!(
                "it may have {MOST_PERIODS} periods and {LONGEST_TEXT} characters"
            )));
        }
        let periods: Box<[Period]> =
            text.to_ascii_lowercase().split(':').map(period).collect::<Result<_, _>>()?;
        if periods.iter().rev().skip(1).any(|period| period.moves.is_none()) {
            return Err(fault("each period but the last needs its number of moves".into()));
        }
        Ok(Self(periods))
    }
}

fn period(text: &str) -> Result<Period, TimeControlError> {
    let (moves, time) = match text.split_once('/') {
        Some((moves, time)) => (Some(move_count(moves.trim())?), time),
        None => (None, text),
    };
    let signed = Bonus::SIGNS.into_iter().find_map(|sign| Some((sign, time.split_once(sign)?)));
    let (base_ms, bonus) = match signed {
        Some((sign, (base, bonus))) => (millis(base)?, Bonus::new(sign, millis(bonus)?)),
        None => (millis(time)?, Bonus::NONE),
    };
    if base_ms == 0 {
        return Err(fault("a period needs more than 0 seconds".into()));
    }
    Ok(Period { moves, base_ms, bonus })
}

fn move_count(text: &str) -> Result<u16, TimeControlError> {
    let count = text.parse().ok().filter(|&count| count > 0);
    count.ok_or_else(|| fault(format!("{text:?} is not a number of moves from 1 to {}", u16::MAX)))
}

fn millis(text: &str) -> Result<u32, TimeControlError> {
    let text = text.trim();
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    match text.parse::<f64>() {
        Ok(seconds) if is_plain && seconds <= LONGEST_SECONDS.into() => {
            Ok((seconds * 1000.0).round() as u32)
        }
        _ => Err(fault(format!("{text:?} is not a number of seconds up to {LONGEST_SECONDS}"))),
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |ms: u32| f64::from(ms) / 1000.0;
        for (index, period) in self.0.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { ":" })?;
            if let Some(moves) = period.moves {
                write!(f, "{moves}/")?;
            }
            write!(f, "{}", seconds(period.base_ms))?;
            if let (sign, ms @ 1..) = period.bonus.spelling() {
                write!(f, "{sign}{}", seconds(ms))?;
            }
        }
        Ok(())
    }
}

/// Why a text is not a [`TimeControl`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimeControlError(String);

fn fault(cause: String) -> TimeControlError {
    TimeControlError(cause)
}

impl fmt::Display for TimeControlError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "The time control cannot be read: {}. Write it in seconds, as in 300+2, 300d5, 300b5 \
             or 40/5400+30:1800+30.",
            self.0
        )
    }
}

impl std::error::Error for TimeControlError {}
