use std::fmt;
use std::str::FromStr;

use super::timing::{Bonus, Timing};

const MOST_PERIODS: usize = 8;
/// Above the longest that is written, so that whatever is stored can be read again.
const LONGEST_TEXT: usize = 256;
const LONGEST_SECONDS: u32 = 30 * 24 * 60 * 60;
/// Less than this is too short for a game, whatever the bonus.
const SHORT_MS: u32 = 15_000;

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
/// A last period that has a number of moves repeats. With a bonus a period may have no time of its
/// own, as in `0+1`.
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
        match self.0[0] {
            // The first timed move needs time too, so it gets its bonus beforehand.
            Period { base_ms: 0, bonus, .. } => bonus.timing().refund(i64::MAX),
            Period { base_ms, .. } => base_ms.into(),
        }
    }

    /// Whether minutes were probably meant, as in `5+3` or `90+30`.
    pub fn looks_like_minutes(&self) -> bool {
        self.0[0].looks_like_minutes()
    }

    /// What to tell somebody who probably meant another control, in minutes or with the time before
    /// the moves.
    pub fn warning(&self) -> Option<String> {
        let first = self.0[0];
        if let Some(Period { moves: Some(moves), base_ms, .. }) =
            self.0.iter().find(|period| period.looks_reversed())
        {
            return Some(format!(
                "{self} asks for {moves} moves in {} seconds. The moves come first: for 40 moves \
                 in 90 minutes, write 40/5400.",
                seconds(*base_ms)
            ));
        }
        self.looks_like_minutes().then(|| match first.base_ms {
            ..SHORT_MS => format!("{self} is in seconds. For five minutes, write 300."),
            base_ms => format!(
                "{self} is in seconds. For {0} minutes, write {1} in place of {0}.",
                seconds(base_ms),
                seconds(60 * base_ms)
            ),
        })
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

impl Period {
    /// Bullet chess has a bonus of a second or two, and no number of moves.
    fn looks_like_minutes(&self) -> bool {
        let (_, bonus_ms) = self.bonus.spelling();
        match self.base_ms {
            0 => false,
            1..SHORT_MS => true,
            SHORT_MS..60_000 => bonus_ms >= 3_000 || self.moves.is_some(),
            60_000..=150_000 => bonus_ms >= 5_000 || self.moves.is_some(),
            _ => false,
        }
    }

    /// No real period has over 60 moves and under a second for each.
    fn looks_reversed(&self) -> bool {
        self.moves.is_some_and(|moves| moves > 60 && u32::from(moves) * 1000 > self.base_ms)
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
    if base_ms == 0 && bonus.spelling().1 == 0 {
        return Err(fault("a period needs more than 0 seconds, or a bonus".into()));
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

fn seconds(ms: u32) -> f64 {
    f64::from(ms) / 1000.0
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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

#[cfg(test)]
mod tests {
    use super::TimeControl;

    fn control(text: &str) -> TimeControl {
        text.parse().unwrap()
    }

    #[test]
    fn a_control_may_be_all_bonus() {
        for (text, base_ms) in
            [("0+1", 1_000), ("0b2", 2_000), ("0d5", 0), ("40/600:0+30", 600_000)]
        {
            assert_eq!((&*control(text).to_string(), control(text).base_ms()), (text, base_ms));
        }
    }

    #[test]
    fn what_was_probably_meant_otherwise_keeps_its_meaning_and_gets_a_warning() {
        for (text, base_ms, advice) in [
            ("5+3", 5_000, "For five minutes, write 300."),
            ("15+10", 15_000, "For 15 minutes, write 900 in place of 15."),
            ("90+30", 90_000, "write 5400"),
            ("30d5", 30_000, "write 1800"),
            ("40/90+30:30+30", 90_000, "write 5400"),
            ("40/120", 120_000, "write 7200"),
            ("5400/40+30", 40_000, "5400 moves in 40 seconds"),
            ("40/7200:3600/20", 7_200_000, "3600 moves in 20 seconds"),
        ] {
            let warning = control(text).warning().unwrap_or_default();
            assert!(warning.contains(advice), "{text}: {warning}");
            assert_eq!(control(text).base_ms(), base_ms);
        }
        for text in ["0+1", "15", "30+1", "60", "60+2", "120+1", "180+2", "600+5", "40/5400+30"] {
            assert_eq!(control(text).warning(), None, "{text}");
        }
    }
}
