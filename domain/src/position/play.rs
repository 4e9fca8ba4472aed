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
        let mut next = *self;
        next.apply::<false>(m);
        next
    }

    /// As [`play`](Self::play), for a position that lives in memory from move to move.
    #[cfg_attr(for_speed, inline(always))]
    pub(crate) fn play_in_place(&mut self, m: Move) {
        self.apply::<true>(m);
    }

    /// A copy is changed with masks, so that it can stay in registers. A position in memory is
    /// quicker to change by writing just the boards that differ.
    #[inline(always)]
    fn apply<const IN_MEMORY: bool>(&mut self, m: Move) {
        let us = self.turn;
        let (from, to) = (Bitboard::of(m.from), Bitboard::of(m.to));
        let follows_kings = (V::king_rule(us) == KingRule::Common
            || V::king_rule(!us) == KingRule::Common)
            && self.form().common_king_castles;
        let kings_before = follows_kings.then(|| Color::ALL.map(|side| self.kings_at_home(side)));

        let mut captures = false;
        if m.special == Special::Castling {
            self.castle(m);
        } else if self.pockets().is_some() && m.special == Special::Drop {
            self.placement.toggle_masked(m.role.of(us), to);
        } else {
            let taken = if m.special == Special::EnPassant {
                Square::at(m.to.file(), m.from.rank()).into()
            } else {
                to
            };
            let placement = &mut self.placement;
            captures =
                if IN_MEMORY { m.captured.is_some() } else { (placement.occupied() & taken).any() };
            if IN_MEMORY {
                if let Some(victim) = m.captured {
                    placement.toggle(victim.of(!us), taken);
                }
                placement.toggle(m.role.of(us), from | to.when(m.promotion.is_none()));
                if let Some(promoted) = m.promotion {
                    placement.toggle(promoted.of(us), to);
                }
            } else {
                placement.clear(taken);
                placement.toggle_masked(m.role.of(us), from);
                placement.toggle_masked(m.promotion.unwrap_or(m.role).of(us), to);
            }
        }

        self.remove(V::removed_by(&self.placement, m));

        // A right goes when its rook moves or is taken, and both go when the king moves (article 3.8.2.1).
        let moves_king = m.role == Role::KING
            && (V::king_rule(us) != KingRule::Common || m.special == Special::Castling);
        if !IN_MEMORY || self.castling_rooks.any() {
            self.castling_rooks &= !(from | to | Bitboard::rank(us.rank(0)).when(moves_king));
        }
        if let Some(kings_before) = kings_before {
            self.follow_common_kings(kings_before);
        }
        let may_be_taken = !V::DOUBLE_STEP_FROM_FIRST_RANK || m.from.rank() == us.rank(1);
        self.double_step_file =
            u8::from(m.special == Special::DoubleStep && may_be_taken) << m.from.file();
        let (is_progress, later) =
            (captures | (m.role == Role::PAWN), self.halfmove_clock.saturating_add(1));
        self.halfmove_clock = std::hint::select_unpredictable(is_progress, 0, later);
        self.move_number = self.move_number.wrapping_add(u32::from(us == Color::Black));
        self.turn = !us;
        self.variant = V::after_move(self, m);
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
