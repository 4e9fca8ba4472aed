use crate::board::moves::Special;
use crate::variants::KingRule;
use crate::{Bitboard, CastlingSide, Color, Move, Position, Role, Square, Variant};

impl<V: Variant> Position<V> {
    /// The position after `m`, which must be one of this position's legal moves.
    ///
    /// A move from elsewhere gives a meaningless position, though never undefined behaviour: ask
    /// [`is_legal`](Self::is_legal) first, or use [`Game::play`](crate::Game::play).
    #[cfg_attr(for_speed, inline(always))]
    #[must_use = "the position does not change: playing returns the next one"]
    pub fn play(&self, m: Move) -> Self {
        let us = self.turn;
        let (from, to) = (Bitboard::of(m.from), Bitboard::of(m.to));
        let mut next = *self;

        let mut captures = false;
        if m.special == Special::Castling {
            next.castle(m);
        } else if self.pockets().is_some() && m.special == Special::Drop {
            next.placement.toggle_masked(m.role.of(us), to);
        } else {
            let taken = if m.special == Special::EnPassant {
                Square::at(m.to.file(), m.from.rank()).into()
            } else {
                to
            };
            captures = (self.placement.occupied() & taken).any();
            next.placement.clear(taken);
            next.placement.toggle_masked(m.role.of(us), from);
            next.placement.toggle_masked(m.promotion.unwrap_or(m.role).of(us), to);
        }

        next.remove(V::removed_by(&next.placement, m));

        // A right goes when its rook moves or is taken, and both go when the king moves (article 3.8.2.1).
        let moves_king = m.role == Role::KING
            && (V::king_rule(us) != KingRule::Common || m.special == Special::Castling);
        next.castling_rooks &= !(from | to | Bitboard::rank(us.rank(0)).when(moves_king));
        if (V::king_rule(us) == KingRule::Common || V::king_rule(!us) == KingRule::Common)
            && self.form().common_king_castles
        {
            next.follow_common_kings(self);
        }
        let may_be_taken = !V::DOUBLE_STEP_FROM_FIRST_RANK || m.from.rank() == us.rank(1);
        next.double_step_file =
            u8::from(m.special == Special::DoubleStep && may_be_taken) << m.from.file();
        let (is_progress, later) =
            (captures | (m.role == Role::PAWN), self.halfmove_clock.saturating_add(1));
        next.halfmove_clock = std::hint::select_unpredictable(is_progress, 0, later);
        next.move_number = self.move_number.wrapping_add(u32::from(us == Color::Black));
        next.turn = !us;
        next.variant = V::after_move(&next, m);
        next
    }

    #[inline(always)]
    fn remove(&mut self, squares: Bitboard) {
        if squares.is_empty() {
            return;
        }
        for color in Color::ALL {
            let loses_king = (self.placement.by_piece(Role::KING.of(color)) & squares).any();
            self.castling_rooks &= !(squares | Bitboard::rank(color.rank(0)).when(loses_king));
        }
        self.placement.clear(squares);
    }

    #[inline(always)]
    fn castle(&mut self, m: Move) {
        let (us, side) = (self.turn, CastlingSide::of(m.from, m.to));
        let rook = if self.has_chess960_castling() { m.to } else { side.corner(us) };
        self.placement
            .toggle_masked(Role::KING.of(us), Bitboard::of(m.from) ^ side.king_target(us));
        self.placement.toggle_masked(Role::ROOK.of(us), Bitboard::of(rook) ^ side.rook_target(us));
    }
}
