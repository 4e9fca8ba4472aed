use super::{Movement, PieceType};
use crate::{Bitboard, Color, Variant};

/// Moves straight ahead, and takes diagonally ahead (article 3.7).
#[derive(Clone, Copy, Debug)]
pub struct Pawn;

impl PieceType for Pawn {
    const NAME: &'static str = "pawn";
    const LETTER: char = 'p';
    const MOVEMENT: Movement = Movement::forward_leap(1, 1);
}

/// Pawns move as a whole set. A step is what a move adds to a square's index.
impl Pawn {
    #[inline(always)]
    pub(crate) const fn step(color: Color) -> i8 {
        color.choose(8, -8)
    }

    /// Where `pawns` land by advancing one square (article 3.7.1).
    #[inline(always)]
    pub(crate) fn single_steps(color: Color, pawns: Bitboard, empty: Bitboard) -> Bitboard {
        pawns.shifted(Self::step(color)) & empty
    }

    /// Where pawns that can make `single_steps` land by advancing two (article 3.7.2).
    #[inline(always)]
    pub(crate) fn double_steps<V: Variant>(
        color: Color,
        single_steps: Bitboard,
        empty: Bitboard,
    ) -> Bitboard {
        Self::single_steps(color, single_steps & Self::halfway::<V>(color), empty)
    }

    /// The squares that a double step may pass over.
    #[inline(always)]
    pub(crate) fn halfway<V: Variant>(color: Color) -> Bitboard {
        Bitboard::rank(color.rank(2))
            | Bitboard::rank(color.rank(1)).when(V::DOUBLE_STEP_FROM_FIRST_RANK)
    }

    /// What `pawns` attack. The colour need not be known at compile time.
    #[inline(always)]
    pub(crate) fn attacks(color: Color, pawns: Bitboard) -> Bitboard {
        let beside =
            (pawns & !Bitboard::file(0)).shifted(-1) | (pawns & !Bitboard::file(7)).shifted(1);
        std::hint::select_unpredictable(
            color == Color::White,
            beside.shifted(8),
            beside.shifted(-8),
        )
    }

    /// What `pawns` attack towards the a-file.
    #[inline(always)]
    pub(crate) fn queenside_attacks(color: Color, pawns: Bitboard) -> Bitboard {
        (pawns & !Bitboard::file(0)).shifted(Self::step(color) - 1)
    }

    /// What `pawns` attack towards the h-file.
    #[inline(always)]
    pub(crate) fn kingside_attacks(color: Color, pawns: Bitboard) -> Bitboard {
        (pawns & !Bitboard::file(7)).shifted(Self::step(color) + 1)
    }
}
