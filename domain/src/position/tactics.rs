//! What a search asks of a position besides its moves: checks, pins and the null move.

use crate::board::geometry::between;
use crate::{Bitboard, Color, Move, Position, Square, Variant};

impl<V: Variant> Position<V> {
    /// Whether `m`, which must be legal, puts the opponent in check.
    #[inline]
    pub fn gives_check(&self, m: Move) -> bool {
        // Playing is a few bit operations, and knows whatever else a variant makes a move do.
        self.play(m).is_check()
    }

    /// The position after the side to move passes, as null-move pruning supposes. It counts as a
    /// quiet move, and ends any en passant right.
    ///
    /// A side cannot pass in check, or once a rule of the variant's own has ended the game.
    #[inline]
    pub fn play_null(&self) -> Option<Self> {
        if self.is_check() || V::winner(self).is_some() {
            return None;
        }
        let mut next = self.with_turn(!self.turn);
        next.halfmove_clock = self.halfmove_clock.saturating_add(1);
        next.move_number = self.move_number.wrapping_add(u32::from(self.turn == Color::Black));
        Some(next)
    }

    /// The pieces of `color` that stand alone between their king and an enemy slider.
    #[inline]
    pub fn pinned(&self, color: Color) -> Bitboard {
        self.pins(color).map(|(pinned, _)| pinned).collect()
    }

    /// The enemy sliders that [pin](Self::pinned) a piece of `color`.
    #[inline]
    pub fn pinners(&self, color: Color) -> Bitboard {
        self.pins(color).map(|(_, pinner)| pinner).collect()
    }

    #[inline(always)]
    fn pins(&self, color: Color) -> impl Iterator<Item = (Square, Square)> {
        let (placement, king) = (&self.placement, self.placement.king(color));
        placement.sliders(!color).aimed_at(king).into_iter().filter_map(move |slider| {
            let blockers = between(king, slider) & placement.occupied();
            let pinned = (blockers & placement.by_color(color)).when(!blockers.many());
            Some((pinned.first()?, slider))
        })
    }
}
