//! A move in 16 bits, for hash tables and opening books.

use std::ops::ControlFlow::{Break, Continue};

use crate::cpu::Portable;
use crate::pieces::Storage;
use crate::{Bitboard, CastlingSide, Move, Position, Role, Square, Variant};

impl<V: Variant> Position<V> {
    /// One of this position's moves in 16 bits. No two of them share a number, and none has 0.
    ///
    /// In standard chess it is the move of a Polyglot book.
    ///
    /// | bits | hold |
    /// |---|---|
    /// | 0 to 5 | the target's [index](Square::index); the rook's, in castling |
    /// | 6 to 11 | the origin's; the target's again, in a drop |
    /// | 12 to 15 | the piece promoted to or dropped: the variant's officers from 1, the king 13, the pawn 14 |
    ///
    /// ```
    /// let start: checkmate_domain::Position = Default::default();
    /// let m = start.read_move("e4")?;
    /// assert_eq!(start.unpack_move(start.pack_move(m)), Some(m));
    /// assert_eq!(start.play(m).unpack_move(start.pack_move(m)), None);
    /// # Ok::<(), checkmate_domain::IllegalMove>(())
    /// ```
    #[inline]
    pub fn pack_move(&self, m: Move) -> u16 {
        let to = match m.castling_side() {
            Some(side) if !self.has_chess960_castling() => side.corner(self.turn),
            _ => m.to(),
        };
        let piece = match m.arriving() {
            None => 0,
            Some(Role::KING) => 13,
            Some(Role::PAWN) => 14,
            // The pawn and the king have the first two slots.
            Some(officer) => V::Pieces::slot(officer) - 1,
        };
        (piece << 12 | m.from().index() << 6 | to.index()) as u16
    }

    /// The legal move that [packs](Self::pack_move) to `packed`. Any number is safe to ask about,
    /// such as one that a hash collision brought from another position.
    pub fn unpack_move(&self, packed: u16) -> Option<Move> {
        let [from, to] = [packed >> 6, packed].map(|bits| Square::from_index(bits.into()));
        let mut targets = Bitboard::of(to);
        if self.castling_rooks.contains(to) {
            targets |= CastlingSide::of(from, to).king_target(self.turn);
        }
        let same = |m| if self.pack_move(m) == packed { Break(m) } else { Continue(()) };
        self.try_for_each_move_between(Portable, from.into(), targets, same).break_value()
    }
}
