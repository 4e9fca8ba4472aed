//! The ways in which a clock treats one move (article 6.3).

/// One way of timing a move. All times are in milliseconds.
pub(super) trait Timing {
    /// How long the clock waits before it counts down.
    fn wait(&self) -> i64 {
        0
    }

    /// What the player gets back on completing a move that took `spent`.
    fn refund(&self, _spent: i64) -> i64 {
        0
    }
}

/// Each move earns the same time, used or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Increment(pub u32);

impl Timing for Increment {
    fn refund(&self, _spent: i64) -> i64 {
        self.0.into()
    }
}

/// The clock stands still for the first moments of each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Delay(pub u32);

impl Timing for Delay {
    fn wait(&self) -> i64 {
        self.0.into()
    }
}

/// Each move gets back what it took, up to a limit. Unlike a delay, it cannot save a falling flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bronstein(pub u32);

impl Timing for Bronstein {
    fn refund(&self, spent: i64) -> i64 {
        spent.min(self.0.into())
    }
}

/// The timing that a period has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bonus {
    Increment(Increment),
    Delay(Delay),
    Bronstein(Bronstein),
}

impl Bonus {
    pub(super) const NONE: Self = Self::Increment(Increment(0));

    pub(super) fn new(sign: char, ms: u32) -> Self {
        match sign {
            'd' => Self::Delay(Delay(ms)),
            'b' => Self::Bronstein(Bronstein(ms)),
            _ => Self::Increment(Increment(ms)),
        }
    }

    /// What [`new`](Self::new) was given.
    pub(super) fn spelling(self) -> (char, u32) {
        match self {
            Self::Increment(Increment(ms)) => ('+', ms),
            Self::Delay(Delay(ms)) => ('d', ms),
            Self::Bronstein(Bronstein(ms)) => ('b', ms),
        }
    }

    pub(super) fn timing(&self) -> &dyn Timing {
        match self {
            Self::Increment(timing) => timing,
            Self::Delay(timing) => timing,
            Self::Bronstein(timing) => timing,
        }
    }
}
