//! The statistics of judged boards, as plain counts.

use std::ops::{AddAssign, Index, IndexMut};

macro_rules! counters {
    ($($counter:ident: $metric:literal, $key:literal, $meaning:literal;)*) => {
        /// One number that the statistics keep.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Counter {
            $(#[doc = $meaning] $counter,)*
        }

        impl Counter {
            /// Every counter, grouped by metric.
            pub const ALL: &'static [Self] = &[$(Self::$counter),*];

            /// The group that it belongs to, such as `win_distribution`.
            pub const fn metric(self) -> &'static str {
                match self { $(Self::$counter => $metric,)* }
            }

            /// Its name, such as `white` or `queen`. No two counters share one.
            pub const fn key(self) -> &'static str {
                match self { $(Self::$counter => $key,)* }
            }

            /// What it counts, as a sentence.
            pub const fn meaning(self) -> &'static str {
                match self { $(Self::$counter => $meaning,)* }
            }
        }
    };
}

counters! {
    WhiteWins: "win_distribution", "white", "Boards on which White has mated.";
    BlackWins: "win_distribution", "black", "Boards on which Black has mated.";
    NoCheckmate: "win_distribution", "no_checkmate", "Valid boards with no mate.";
    King: "conquering_pieces", "king", "Kings that attacked a mated king.";
    Queen: "conquering_pieces", "queen", "Queens that attacked a mated king.";
    Rook: "conquering_pieces", "rook", "Rooks that attacked a mated king.";
    Bishop: "conquering_pieces", "bishop", "Bishops that attacked a mated king.";
    Knight: "conquering_pieces", "knight", "Knights that attacked a mated king.";
    Pawn: "conquering_pieces", "pawn", "Pawns that attacked a mated king.";
    InvalidBoards: "invalid_boards", "invalid_boards", "Boards with at least one fault.";
    SquareOffBoard: "invalid_reasons", "square_off_board", "Boards with a piece off the board.";
    MissingKing: "invalid_reasons", "missing_king", "Boards on which a side has no king.";
    TooManyKings: "invalid_reasons", "too_many_kings", "Boards on which a side has several kings.";
    SquareOccupiedTwice: "invalid_reasons", "square_occupied_twice", "Boards with two pieces on one square.";
    KingsAdjacent: "invalid_reasons", "kings_adjacent", "Boards on which the kings touch.";
    BothKingsMated: "invalid_reasons", "both_kings_mated", "Boards on which both kings are mated.";
    WaitingSideInCheck: "invalid_reasons", "waiting_side_in_check", "Boards on which the side not to move is in check.";
}

impl Counter {
    /// The counter with this [`key`](Self::key).
    pub fn from_key(key: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|counter| counter.key() == key)
    }
}

/// A count for each [`Counter`].
///
/// ```
/// use checkmate_domain::tally::{Counter, Tally};
///
/// let mut tally = Tally::default();
/// tally[Counter::Queen] += 2;
/// tally += tally;
/// assert_eq!(tally[Counter::Queen], 4);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally([u64; Counter::ALL.len()]);

impl Tally {
    /// Every counter with its count, zeros included.
    pub fn iter(&self) -> impl Iterator<Item = (Counter, u64)> + '_ {
        Counter::ALL.iter().map(|&counter| (counter, self[counter]))
    }

    /// How many boards were counted, valid or not.
    pub fn boards(&self) -> u64 {
        use Counter::{BlackWins, InvalidBoards, NoCheckmate, WhiteWins};
        self[WhiteWins] + self[BlackWins] + self[NoCheckmate] + self[InvalidBoards]
    }

    /// What was counted after `earlier`.
    pub fn since(&self, earlier: &Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index].saturating_sub(earlier.0[index])))
    }
}

impl Index<Counter> for Tally {
    type Output = u64;

    fn index(&self, counter: Counter) -> &u64 {
        &self.0[counter as usize]
    }
}

impl IndexMut<Counter> for Tally {
    fn index_mut(&mut self, counter: Counter) -> &mut u64 {
        &mut self.0[counter as usize]
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        for (count, added) in self.0.iter_mut().zip(other.0) {
            *count = count.saturating_add(added);
        }
    }
}
