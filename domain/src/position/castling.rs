//! Which kings may castle, and from where. Both may depend on the variant's form.

use crate::variants::KingRule;
use crate::{Bitboard, Color, Position, Role, Square, Variant};

impl<V: Variant> Position<V> {
    /// Whether king and rooks castle from any files, written in UCI as king takes rook.
    #[inline(always)]
    pub fn has_chess960_castling(&self) -> bool {
        V::CHESS960_CASTLING || (const { !V::FORMS.is_empty() } && self.form().is_shuffled)
    }

    /// Whether the rules let `side` castle at all.
    #[inline(always)]
    pub(crate) fn allows_castling(&self, side: Color) -> bool {
        V::king_rule(side) != KingRule::Common || self.form().common_king_castles
    }

    /// The king that the castling rights of `side` belong to. It means nothing if there are none.
    #[inline(always)]
    pub(crate) fn castling_king(&self, side: Color) -> Square {
        match V::king_rule(side) {
            KingRule::Common => self.kings_at_home(side).only(),
            KingRule::Royal | KingRule::Tested => self.placement.king(side),
        }
    }

    /// The kings of `side` that stand where a game may have started them.
    pub(crate) fn kings_at_home(&self, side: Color) -> Bitboard {
        let files = if self.has_chess960_castling() { Bitboard::ALL } else { Bitboard::file(4) };
        self.placement.by_piece(Role::KING.of(side)) & Bitboard::rank(side.rank(0)) & files
    }

    /// A common king may be captured, and a promoted one moves without touching the rights. They go
    /// if it joins the first on a shuffled back rank, where no FEN could say which of them has them.
    pub(super) fn follow_common_kings(&mut self, before: [Bitboard; 2]) {
        for side in Color::ALL {
            let has_changed = self.kings_at_home(side) != before[side.index()];
            self.castling_rooks &= !Bitboard::rank(side.rank(0)).when(has_changed);
        }
    }
}
