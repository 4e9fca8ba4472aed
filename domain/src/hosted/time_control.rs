use std::fmt;
use std::str::FromStr;

use super::timing::{Bonus, Timing};
use super::units::{self, LONGEST_SECONDS};

const MOST_PERIODS: usize = 8;
/// Above the longest that is written, so that whatever is stored can be read again.
const LONGEST_TEXT: usize = 256;
/// Less than this is too short for a game, whatever the bonus.
const SHORT_MS: u32 = 15_000;

/// How much time each player has, written in seconds as PGN writes it, or with units.
///
/// | text | meaning |
/// |---|---|
/// | `300` | five minutes for the game |
/// | `300+2` | and two seconds more after each move |
/// | `300d5` | and the clock waits five seconds at each move |
/// | `300b5` | and each move gets back what it took, up to five seconds |
/// | `5m+3s`, `1h30m`, `1/3d` | minutes and seconds; hours; three more days for each move |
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

    /// Reads the control of a new game. Where minutes were probably meant, as in `5+3` or `90+30`,
    /// it asks for units.
    pub fn for_new_game(text: &str) -> Result<Self, TimeControlError> {
        let control: Self = text.parse()?;
        let time = text.split(':').next().and_then(|first| first.rsplit('/').next());
        let time = time.unwrap_or_default().to_ascii_lowercase();
        let is_bare = units::is_bare(units::split_bonus(&time).0);
        if is_bare && control.0[0].looks_like_minutes() && control.warning().is_none() {
            let [minutes, seconds] = ["m", "s"].map(|unit| control.spelt(unit, "s"));
            return Err(TimeControlError(format!(
                "The time control {control} needs units: write {minutes} for minutes, or {seconds} \
                 for seconds."
            )));
        }
        Ok(control)
    }

    /// What to tell somebody who has probably written the time before the moves.
    pub fn warning(&self) -> Option<String> {
        let Period { moves, base_ms, .. } = self.0.iter().find(|period| period.looks_reversed())?;
        Some(format!(
            "{self} asks for {} moves in {} seconds. The moves come first: for 40 moves in 90 \
             minutes, write 40/90m.",
            (*moves)?,
            seconds(*base_ms)
        ))
    }

    /// The longest that a first move could take, if the clock ran for it.
    pub fn longest_first_move_ms(&self) -> i64 {
        self.base_ms() + self.timing(0).wait()
    }

    /// Its text, with these units after each period's time and bonus.
    fn spelt(&self, time_unit: &str, bonus_unit: &str) -> String {
        let period = |period: &Period| {
            let moves = period.moves.map(|moves| format!("{moves}/")).unwrap_or_default();
            let bonus = match period.bonus.spelling() {
                (_, 0) => String::new(),
                (sign, ms) => format!("{sign}{}{bonus_unit}", seconds(ms)),
            };
            format!("{moves}{}{time_unit}{bonus}", seconds(period.base_ms))
        };
        self.0.iter().map(period).collect::<Vec<_>>().join(":")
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
    let (base, bonus) = units::split_bonus(time);
    let bonus = bonus.map(|(sign, bonus)| Ok(Bonus::new(sign, millis(bonus)?))).transpose()?;
    let (base_ms, bonus) = (millis(base)?, bonus.unwrap_or(Bonus::NONE));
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
    let longest = LONGEST_SECONDS / (24 * 60 * 60);
    units::millis(text)
        .ok_or_else(|| fault(format!("{:?} is not a time of up to {longest} days", text.trim())))
}

fn seconds(ms: u32) -> f64 {
    f64::from(ms) / 1000.0
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelt("", ""))
    }
}

/// Why a text is not a [`TimeControl`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimeControlError(String);

fn fault(cause: String) -> TimeControlError {
    TimeControlError(format!(
        "The time control cannot be read: {cause}. Write it as in 5m+3s, 5md5s, 5mb5s or \
         40/90m+30s:30m+30s. A bare number is seconds."
    ))
}

impl fmt::Display for TimeControlError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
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
    fn units_are_read_and_seconds_are_written() {
        for (text, in_seconds) in [
            ("5m+3s", "300+3"),
            ("5 min + 3 sec", "300+3"),
            ("40/1H30M+30s:30m+30", "40/5400+30:1800+30"),
            ("1.5h", "5400"),
            ("5md5s", "300d5"),
            ("300d5s", "300d5"),
            ("5m b 5s", "300b5"),
            ("1/3d", "1/259200"),
            ("3 days+1d", "259200+86400"),
            ("1d12h", "129600"),
            ("0d3d", "0d259200"),
            ("3db3d", "259200b259200"),
            ("5s+3", "5+3"),
        ] {
            assert_eq!(TimeControl::for_new_game(text).unwrap().to_string(), in_seconds, "{text}");
        }
        for text in ["1h30", "30m1h", "5x", "m", "31d", "5mm", "5m+"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_new_game_needs_units_where_minutes_were_probably_meant() {
        for (text, base_ms, minutes, seconds) in [
            ("5+3", 5_000, "5m+3s", "5s+3s"),
            ("15+10s", 15_000, "15m+10s", "15s+10s"),
            ("30d5", 30_000, "30md5s", "30sd5s"),
            ("40/90+30:30+30", 90_000, "40/90m+30s:30m+30s", "40/90s+30s:30s+30s"),
        ] {
            let refusal = TimeControl::for_new_game(text).unwrap_err().to_string();
            assert!(
                refusal.contains(&format!("{minutes} for minutes, or {seconds} for")),
                "{refusal}"
            );
            assert_eq!(TimeControl::for_new_game(minutes).unwrap().base_ms(), 60 * base_ms);
            assert_eq!(TimeControl::for_new_game(seconds), Ok(control(text)));
        }
        for text in ["0+1", "15", "30+1", "60", "60+2", "120+1", "180+2", "600+5", "40/5400+30"] {
            assert_eq!(TimeControl::for_new_game(text).unwrap().warning(), None, "{text}");
        }
        let reversed = TimeControl::for_new_game("5400/40+30").unwrap().warning().unwrap();
        assert!(reversed.contains("5400 moves in 40 seconds"), "{reversed}");
    }
}
