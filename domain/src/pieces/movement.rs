use crate::cpu::Cpu;
use crate::{Bitboard, Color, Square};

/// How a piece attacks: any mix of slides and leaps. Its tables are built at compile time.
///
/// ```
/// use checkmate_domain::pieces::Movement;
///
/// const CAMEL: Movement = Movement::leap(1, 3);
/// const ARCHBISHOP: Movement = Movement::DIAGONAL.and(Movement::leap(1, 2));
/// ```
#[derive(Clone, Debug)]
pub struct Movement {
    pub(crate) slides_orthogonally: bool,
    pub(crate) slides_diagonally: bool,
    pub(crate) leaps: bool,
    /// By colour and square. The last entry is for no square, and is empty.
    leap_targets: [[Bitboard; 65]; 2],
}

impl Movement {
    const NONE: Self = Self {
        slides_orthogonally: false,
        slides_diagonally: false,
        leaps: false,
        leap_targets: [[Bitboard::EMPTY; 65]; 2],
    };

    /// Slides along files and ranks, up to the first piece in the way (article 3.5).
    pub const ORTHOGONAL: Self = Self { slides_orthogonally: true, ..Self::NONE };

    /// Slides along diagonals, up to the first piece in the way (article 3.5).
    pub const DIAGONAL: Self = Self { slides_diagonally: true, ..Self::NONE };

    /// Leaps `a` squares one way and `b` at right angles to it, in all directions.
    pub const fn leap(a: i8, b: i8) -> Self {
        Self::forward_leap(a, b)
            .and(Self::forward_leap(a, -b))
            .and(Self::forward_leap(b, a))
            .and(Self::forward_leap(b, -a))
    }

    /// Leaps `ranks` towards the opponent (back, if negative) and `files` to either side.
    pub const fn forward_leap(files: i8, ranks: i8) -> Self {
        const fn targets(from: Square, files: i8, ranks: i8) -> Bitboard {
            match (from.offset(files, ranks), from.offset(-files, ranks)) {
                (Some(one), Some(other)) => Bitboard(Bitboard::of(one).0 | Bitboard::of(other).0),
                (Some(only), None) | (None, Some(only)) => Bitboard::of(only),
                (None, None) => Bitboard::EMPTY,
            }
        }
        assert!(files != 0 || ranks != 0, "a leap must leave its square");
        let mut movement = Self { leaps: true, ..Self::NONE };
        let mut index = 0;
        while index < 64 {
            let from = Square::from_index(index);
            movement.leap_targets[Color::White.index()][from.index()] = targets(from, files, ranks);
            movement.leap_targets[Color::Black.index()][from.index()] =
                targets(from, files, -ranks);
            index += 1;
        }
        movement
    }

    /// Moves as either.
    pub const fn and(mut self, other: Self) -> Self {
        self.slides_orthogonally |= other.slides_orthogonally;
        self.slides_diagonally |= other.slides_diagonally;
        self.leaps |= other.leaps;
        let mut index = 0;
        while index < 2 * 64 {
            self.leap_targets[index / 64][index % 64].0 |=
                other.leap_targets[index / 64][index % 64].0;
            index += 1;
        }
        self
    }

    /// The squares that such a piece of `color` attacks from `from`, whoever stands on them.
    #[inline(always)]
    pub fn attacks(
        &self,
        cpu: impl Cpu,
        color: Color,
        from: Square,
        occupied: Bitboard,
    ) -> Bitboard {
        let mut attacked = self.leaps_from(color, from);
        if self.slides_orthogonally {
            attacked |= cpu.orthogonal_attacks(from, occupied);
        }
        if self.slides_diagonally {
            attacked |= cpu.diagonal_attacks(from, occupied);
        }
        attacked
    }

    #[inline(always)]
    pub(crate) fn leaps_from(&self, color: Color, from: Square) -> Bitboard {
        if self.leaps { self.leap_targets[color.index()][from.index()] } else { Bitboard::EMPTY }
    }

    /// Where any of `pieces` can leap. The first two take no branch, as a side seldom has more.
    #[inline(always)]
    pub(crate) fn leaps_from_all(&self, color: Color, pieces: Bitboard) -> Bitboard {
        if !self.leaps {
            return Bitboard::EMPTY;
        }
        let of_first =
            |set: Bitboard| self.leap_targets[color.index()][set.0.trailing_zeros() as usize];
        let others = pieces.without_first();
        let mut targets = of_first(pieces) | of_first(others);
        for from in others.without_first() {
            targets |= self.leaps_from(color, from);
        }
        targets
    }

    /// Where such a piece of `color` must stand to leap to `to`: its leaps, as the other side makes them.
    #[inline(always)]
    pub(crate) fn leaps_onto(&self, color: Color, to: Square) -> Bitboard {
        self.leaps_from(!color, to)
    }
}
