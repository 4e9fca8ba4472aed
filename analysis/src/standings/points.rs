use std::fmt;
use std::ops::AddAssign;

/// A score, kept in quarters of a point since Sonneborn-Berger halves the halves. It displays as `6.5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(u64);

impl Points {
    /// What a win gives.
    pub const ONE: Self = Self(4);

    /// So many half points.
    pub fn from_halves(halves: u32) -> Self {
        Self(2 * u64::from(halves))
    }

    /// It is exact if neither has a quarter.
    pub(super) fn times(self, other: Self) -> Self {
        Self(self.0 * other.0 / 4)
    }
}

impl AddAssign for Points {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> Self {
        points.0 as f64 / 4.0
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}
