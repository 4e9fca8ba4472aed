//! What a position is worth to the side to move, in one byte.

/// How a position ends with the best play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distance {
    /// It mates with the last of so many moves.
    MatesIn(u8),
    /// It is mated by the last of so many moves of its opponent, or already.
    MatedIn(u8),
    /// Neither side can force mate.
    Draw,
}

impl Distance {
    /// The length of the side's mate, if it has one within `moves`.
    pub fn mate_within(self, moves: u8) -> Option<u8> {
        if let Self::MatesIn(length) = self { Some(length).filter(|&it| it <= moves) } else { None }
    }

    /// The length of its opponent's mate, if that has one within `moves`.
    pub fn mated_within(self, moves: u8) -> Option<u8> {
        if let Self::MatedIn(length) = self { Some(length).filter(|&it| it <= moves) } else { None }
    }
}

/// The greater is the better: a quick win, a slow one, a draw, a slow loss and a quick one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score(pub i8);

impl Score {
    pub const DRAW: Self = Self(0);
    /// Of a position that is illegal, or of the best of no moves.
    pub const NONE: Self = Self(i8::MIN);

    /// Of a position in which the last of so many plies mates.
    pub fn mate_after(plies: u8) -> Self {
        let worth = i8::MAX - plies as i8;
        Self(if plies % 2 == 1 { worth } else { -worth })
    }

    /// How many plies lead to mate, if any do.
    pub fn plies(self) -> Option<u8> {
        (self != Self::DRAW && self != Self::NONE).then(|| i8::MAX as u8 - self.0.unsigned_abs())
    }

    /// What a move to this position is worth to its player.
    #[inline]
    pub fn before(self) -> Self {
        if self == Self::NONE { self } else { Self(self.0.signum() - self.0) }
    }

    pub fn distance(self) -> Distance {
        match self.plies() {
            Some(plies) if plies % 2 == 1 => Distance::MatesIn(plies.div_ceil(2)),
            Some(plies) => Distance::MatedIn(plies / 2),
            None => Distance::Draw,
        }
    }
}
