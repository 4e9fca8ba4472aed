//! What a search asks of a position besides its moves: checks, pins and the null move.

use crate::board::geometry::between;
use crate::variants::KingRule;
use crate::{Bitboard, Color, Move, Position, Role, Square, Variant};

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
        if self.is_check() || self.variant_ending().is_some() {
            return None;
        }
        let mut next = self.with_turn(!self.turn);
        next.halfmove_clock = self.halfmove_clock.saturating_add(1);
        next.move_number = self.move_number.wrapping_add(u32::from(self.turn == Color::Black));
        Some(next)
    }

    /// The pieces of `color` that stand alone between their king and an enemy slider. A side that
    /// has no king, or a [common](KingRule::Common) one, has none.
    #[inline]
    pub fn pinned(&self, color: Color) -> Bitboard {
        let screens = self.guarded_king(color).map(|king| self.placement.screens(king, !color));
        screens.unwrap_or_default() & self.placement.by_color(color)
    }

    /// The enemy sliders that [pin](Self::pinned) a piece of `color`.
    #[inline]
    pub fn pinners(&self, color: Color) -> Bitboard {
        let Some(king) = self.guarded_king(color) else { return Bitboard::EMPTY };
        let pins = |&slider: &Square| {
            let blockers = between(king, slider) & self.placement.occupied();
            !blockers.many() && (blockers & self.placement.by_color(color)).any()
        };
        self.placement.sliders(!color).aimed_at(king).into_iter().filter(pins).collect()
    }

    #[inline(always)]
    fn guarded_king(&self, color: Color) -> Option<Square> {
        let kings = self.placement.by_piece(Role::KING.of(color));
        kings.when(V::king_rule(color) != KingRule::Common).first()
    }
}
