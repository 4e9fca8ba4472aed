use std::fmt;
use std::ops::Not;

/// One of the two sides. `!color` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Color {
    /// The side that moves first.
    White,
    /// The side that moves second.
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// `white` or `black`.
    pub const fn name(self) -> &'static str {
        self.choose("white", "black")
    }

    /// The colour with this [`name`](Self::name), in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|color| color.name().eq_ignore_ascii_case(name))
    }

    /// The first value for White, the second for Black.
    #[inline(always)]
    pub const fn choose<T: Copy>(self, white: T, black: T) -> T {
        match self {
            Self::White => white,
            Self::Black => black,
        }
    }

    /// 0 for White and 1 for Black.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The rank that lies `distance` ranks from this side's own back rank.
    #[inline(always)]
    pub const fn rank(self, distance: u8) -> u8 {
        self.choose(distance & 7, 7 - (distance & 7))
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.choose(Self::Black, Self::White)
    }
}

/// Writes the side as a sentence names it: `White` or `Black`.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.choose("White", "Black"))
    }
}
