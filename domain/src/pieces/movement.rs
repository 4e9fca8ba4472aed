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
    /// The same leaps as White makes them: a bit for each pair of files aside and ranks ahead.
    leap_steps: u128,
}

/// The leaps, as `leap_steps` has them, that end on a file, a rank or a diagonal through their start.
const ON_LINES: u128 = {
    let (mut lines, mut ranks) = (0xff << (8 * 7), -7i8);
    while ranks < 8 {
        lines |= (1 | 1 << ranks.abs()) << (8 * (ranks + 7));
        ranks += 1;
    }
    lines
};

impl Movement {
    const NONE: Self = Self {
        slides_orthogonally: false,
        slides_diagonally: false,
        leaps: false,
        leap_targets: [[Bitboard::EMPTY; 65]; 2],
        leap_steps: 0,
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
        if files.unsigned_abs() < 8 && ranks.unsigned_abs() < 8 {
            movement.leap_steps = 1 << (8 * (ranks + 7) + files.abs());
        }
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
        self.leap_steps |= other.leap_steps;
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

    /// Where such a piece of `color` would attack `to` from, on an empty board. It is for tables.
    pub(super) const fn origins(&self, color: Color, to: Square) -> Bitboard {
        let (mut origins, mut index) = (self.leap_targets[1 - color.index()][to.index()], 0);
        while index < 64 {
            let from = Square::ALL[index];
            let (files, ranks) = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
            let slides = (self.slides_orthogonally && (files == 0) != (ranks == 0))
                || (self.slides_diagonally && files == ranks && files > 0);
            origins.0 |= Bitboard::of(from).when(slides).0;
            index += 1;
        }
        origins
    }

    /// Whether it can leap over a square that lies between it and its target.
    pub(super) const fn jumps_along_a_line(&self) -> bool {
        const STEPS: u128 = 0b11 << (8 * 6) | 0b11 << (8 * 7) | 0b11 << (8 * 8);
        self.leap_steps & !STEPS & ON_LINES != 0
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

    /// Calls `visit` with the files, to either side, and the ranks ahead of each leap.
    #[inline(always)]
    pub(crate) fn each_leap(&self, mut visit: impl FnMut(i8, i8)) {
        let mut steps = self.leap_steps;
        for _ in 0..steps.count_ones() {
            let bit = steps.trailing_zeros() as i8;
            visit(bit % 8, bit / 8 - 7);
            steps &= steps - 1;
        }
    }

    /// Whether Black's leaps are White's.
    #[inline(always)]
    pub(crate) const fn leaps_back_too(&self) -> bool {
        self.leap_steps.swap_bytes() >> 8 == self.leap_steps
    }

    /// Whether a leap stays on a line through its square, so that it may follow a pin or a slide.
    pub(crate) const fn leaps_along_a_line(&self) -> bool {
        self.leap_steps & ON_LINES != 0
    }

    /// Where such a piece of `color` must stand to leap to `to`: its leaps, as the other side makes them.
    #[inline(always)]
    pub(crate) fn leaps_onto(&self, color: Color, to: Square) -> Bitboard {
        self.leaps_from(!color, to)
    }
}
