//! Lines on an empty board, worked out at compile time.

use crate::{Bitboard, Square};

/// The four lines through a square, without the square itself.
pub(crate) struct Lines {
    pub file: Bitboard,
    /// The diagonal that runs like a1-h8.
    pub rising: Bitboard,
    /// The diagonal that runs like a8-h1.
    pub falling: Bitboard,
    /// The file and the rank.
    pub orthogonal: Bitboard,
}

#[inline(always)]
pub(crate) fn lines(square: Square) -> &'static Lines {
    &LINES[square.index()]
}

/// The squares strictly between two on one line; none if they share no line.
#[inline(always)]
pub(crate) fn between(from: Square, to: Square) -> Bitboard {
    BETWEEN[from.index()][to.index()]
}

/// The squares from `origin` (left out) through `through` to the edge; none if they share no line.
#[inline(always)]
pub(crate) fn ray(origin: Square, through: Square) -> Bitboard {
    RAYS[origin.index()][through.index()]
}

static BETWEEN: [[Bitboard; 64]; 64] = pair_table(false);
static RAYS: [[Bitboard; 64]; 64] = pair_table(true);

static LINES: [Lines; 64] = {
    const fn line(square: Square, files: i8, ranks: i8) -> Bitboard {
        Bitboard(walk(square, files, ranks).0 | walk(square, -files, -ranks).0)
    }
    let mut table = [const {
        Lines {
            file: Bitboard::EMPTY,
            rising: Bitboard::EMPTY,
            falling: Bitboard::EMPTY,
            orthogonal: Bitboard::EMPTY,
        }
    }; 64];
    let mut index = 0;
    while index < 64 {
        let square = Square::from_index(index);
        let file = line(square, 0, 1);
        let orthogonal = Bitboard(file.0 | line(square, 1, 0).0);
        table[square.index()] =
            Lines { file, rising: line(square, 1, 1), falling: line(square, -1, 1), orthogonal };
        index += 1;
    }
    table
};

const fn walk(mut square: Square, files: i8, ranks: i8) -> Bitboard {
    let mut passed = 0;
    while let Some(next) = square.offset(files, ranks) {
        passed |= Bitboard::of(next).0;
        square = next;
    }
    Bitboard(passed)
}

const fn pair_table(to_the_edge: bool) -> [[Bitboard; 64]; 64] {
    const DIRECTIONS: [(i8, i8); 8] =
        [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
    let mut table = [[Bitboard::EMPTY; 64]; 64];
    let mut index = 0;
    while index < 64 * 8 {
        let (origin, (files, ranks)) =
            (Square::from_index(index / 8), DIRECTIONS[index as usize % 8]);
        let whole = walk(origin, files, ranks);
        let (mut square, mut passed) = (origin, 0);
        while let Some(next) = square.offset(files, ranks) {
            table[origin.index()][next.index()] =
                if to_the_edge { whole } else { Bitboard(passed) };
            passed |= Bitboard::of(next).0;
            square = next;
        }
        index += 1;
    }
    table
}
