//! The reflections of the board, which let one position stand for two or eight.

use crate::{Bitboard, Square};

/// Up to three reflections, in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Symmetry {
    mirrors_files: bool,
    mirrors_ranks: bool,
    transposes: bool,
}

impl Symmetry {
    /// Exchanges files and ranks.
    pub const DIAGONAL: Self =
        Self { mirrors_files: false, mirrors_ranks: false, transposes: true };

    /// The one that takes a pawn to the queen's side.
    #[inline]
    pub fn for_pawn(square: Square) -> Self {
        Self { mirrors_files: square.file() > 3, ..Self::default() }
    }

    /// The one that takes a king into the triangle of a1, d1 and d4.
    #[inline]
    pub fn for_king(square: Square) -> Self {
        let to_corner = Self { mirrors_ranks: square.rank() > 3, ..Self::for_pawn(square) };
        let near = to_corner.square(square);
        Self { transposes: near.rank() > near.file(), ..to_corner }
    }

    #[inline]
    pub fn square(self, square: Square) -> Square {
        let file = square.file() ^ (7 * u8::from(self.mirrors_files));
        let rank = square.rank() ^ (7 * u8::from(self.mirrors_ranks));
        if self.transposes { Square::at(rank, file) } else { Square::at(file, rank) }
    }

    /// The squares that it takes to `squares`.
    #[inline]
    pub fn undo(self, Bitboard(mut squares): Bitboard) -> Bitboard {
        if self.transposes {
            for (mask, step) in [
                (0x0f0f_0f0f_0000_0000, 28),
                (0x3333_0000_3333_0000, 14),
                (0x5500_5500_5500_5500, 7),
            ] {
                let differing = mask & (squares ^ (squares << step));
                squares ^= differing ^ (differing >> step);
            }
        }
        if self.mirrors_files {
            squares = squares.reverse_bits().swap_bytes();
        }
        Bitboard(if self.mirrors_ranks { squares.swap_bytes() } else { squares })
    }
}
