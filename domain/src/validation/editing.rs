//! Changing a setup: taking pieces off, and giving the rest of what a FEN holds.

use crate::pieces::Pawn;
use crate::{Bitboard, Color, Fault, Piece, Placement, Role, Setup, Square, Variant, Warning};

impl<V: Variant> Setup<V> {
    /// Keeps the move number far from overflowing, however long the game that follows.
    pub(crate) const MAX_MOVE_NUMBER: u32 = 1_000_000;

    /// Where the pieces stand. Of two on one square, it has the first.
    pub fn placement(&self) -> &Placement<V::Pieces> {
        &self.draft.placement
    }

    /// The rooks that may castle.
    pub fn castling_rooks(&self) -> Bitboard {
        self.draft.castling_rooks
    }

    /// The variant's own state.
    pub fn variant(&self) -> V {
        self.draft.variant
    }

    /// What [`set_counters`](Self::set_counters) sets.
    pub fn counters(&self) -> (u16, u32) {
        (self.draft.halfmove_clock, self.draft.move_number)
    }

    /// The FEN of what it holds, valid or not. With no side to move, it names White.
    pub fn fen(&self) -> String {
        self.draft.to_string()
    }

    /// Empties `square`, and returns the piece that stood there. A castling or en passant right
    /// that needs the piece goes with it.
    pub fn remove(&mut self, square: Square) -> Option<Piece> {
        let piece = self.draft.placement.piece_at(square)?;
        self.draft.placement.toggle(piece, square.into());
        self.drop_stray_promotion_marks();
        if let Some(remarks) = &mut self.remarks {
            remarks.misplaced.retain(|fault| {
                !matches!(fault, Fault::SquareOccupiedTwice { second, .. } if second.square == square)
            });
        }

        let back_rank = Bitboard::rank(piece.color.rank(0));
        let is_castling_king = piece.role == Role::KING && back_rank.contains(square);
        self.draft.castling_rooks &= !(back_rank.when(is_castling_king) | square);
        let mover = !self.draft.turn;
        if self.draft.passed_square(!mover).shifted(Pawn::step(mover)).contains(square) {
            self.draft.double_step_file = 0;
        }
        Some(piece)
    }

    /// Lets just the rooks on `rooks` castle. Place the pieces first: as in a FEN, a right that the
    /// board contradicts is dropped with a warning.
    pub fn set_castling_rooks(&mut self, rooks: Bitboard) {
        self.draft.castling_rooks = Bitboard::EMPTY;
        for rook in rooks {
            let color = if rook.rank() < 4 { Color::White } else { Color::Black };
            let right = color.choose(rook.file_char().to_ascii_uppercase(), rook.file_char());
            if rook.rank() != color.rank(0) || self.read_castling_right(right).is_err() {
                self.warn(Warning::CastlingRightDropped(right));
            }
        }
    }

    /// Gives the square that a pawn has just passed over. Place the pieces and set the turn first:
    /// as in a FEN, a right that the board contradicts is dropped with a warning.
    pub fn set_en_passant(&mut self, passed: Option<Square>) {
        self.draft.double_step_file = 0;
        let Some(passed) = passed else { return };
        let (placement, mover) = (&self.draft.placement, !self.draft.turn);
        let (origin, pawn) =
            (passed.before_step(Pawn::step(mover)), passed.before_step(-Pawn::step(mover)));
        if passed.rank() == mover.rank(2)
            && placement.by_piece(Role::PAWN.of(mover)).contains(pawn)
            && (placement.occupied() & (Bitboard::of(origin) | passed)).is_empty()
        {
            self.draft.double_step_file = 1 << passed.file();
        } else {
            self.warn(Warning::EnPassantDropped(passed));
        }
    }

    /// Gives the variant's own state. Place the pieces first, if it marks any as promoted.
    pub fn set_variant(&mut self, state: V) {
        self.draft.variant = state;
        self.drop_stray_promotion_marks();
    }

    fn drop_stray_promotion_marks(&mut self) {
        let placement = self.draft.placement;
        if let Some(pockets) = self.draft.variant.pockets_mut() {
            let unpromoted = placement.by_role(Role::PAWN) | placement.by_role(Role::KING);
            pockets.promoted &= placement.occupied() & !unpromoted;
        }
    }

    /// Gives the plies since the last capture or pawn move, and the number of the move to be played.
    /// The move number is brought within a FEN's range, of 1 to a million.
    pub fn set_counters(&mut self, halfmove_clock: u16, move_number: u32) {
        self.draft.halfmove_clock = halfmove_clock;
        self.draft.move_number = move_number.clamp(1, Self::MAX_MOVE_NUMBER);
    }
}
