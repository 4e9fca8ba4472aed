//! Legal moves a class at a time, as a search asks for them.

use std::ops::ControlFlow::Continue;

use crate::{Bitboard, Move, MoveList, Position, Role, Variant, with_cpu};

/// Which of the legal moves to list. Each move is a capture, a promotion or quiet, and only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Selection {
    /// Every move.
    All,
    /// The moves that take a piece, whether or not they promote.
    Captures,
    /// The promotions that take nothing.
    Promotions,
    /// The moves that neither take nor promote, castling and drops among them.
    Quiet,
}

impl Selection {
    /// Whether `m` is such a move.
    #[inline(always)]
    pub const fn contains(self, m: Move) -> bool {
        match self {
            Self::All => true,
            Self::Captures => m.captured().is_some(),
            Self::Promotions => m.captured().is_none() && m.promotion().is_some(),
            Self::Quiet => m.captured().is_none() && m.promotion().is_none(),
        }
    }
}

impl<V: Variant> Position<V> {
    /// The legal moves of one class, on the stack and in no promised order.
    ///
    /// ```
    /// use checkmate_domain::{Position, Selection};
    ///
    /// let position: Position = "4k3/8/8/3pP3/8/8/8/4K3 w - d6".parse()?;
    /// assert_eq!(position.move_list(Selection::Captures)[0].to_string(), "e5d6");
    /// assert_eq!(position.move_list(Selection::Quiet).len(), 6);
    /// # Ok::<(), checkmate_domain::PositionError>(())
    /// ```
    #[inline]
    pub fn move_list(&self, selection: Selection) -> MoveList {
        let mut moves = MoveList::new();
        self.append_moves(selection, &mut moves);
        moves
    }

    /// As [`move_list`](Self::move_list), onto the end of a list that you keep.
    pub fn append_moves(&self, selection: Selection, moves: &mut MoveList) {
        let (from, to) = self.squares_of(selection);
        if from.is_empty() {
            return;
        }
        let _ = with_cpu!(|cpu| self.try_for_each_move_between::<()>(
            cpu,
            from,
            to,
            #[inline(always)]
            |m| {
                if selection.contains(m) {
                    moves.push(m);
                }
                Continue(())
            }
        ));
    }

    /// Where such moves may start and end, which spares the generator nearly all the others.
    #[inline(always)]
    fn squares_of(&self, selection: Selection) -> (Bitboard, Bitboard) {
        let (us, theirs) = (self.turn, self.placement.by_color(!self.turn));
        match selection {
            Selection::All => (Bitboard::ALL, Bitboard::ALL),
            Selection::Captures => (Bitboard::ALL, theirs | self.passed_square(us)),
            Selection::Promotions => {
                let pawns = self.placement.by_piece(Role::PAWN.of(us));
                (pawns & Bitboard::rank(us.rank(6)), !theirs)
            }
            Selection::Quiet => (Bitboard::ALL, !theirs),
        }
    }
}
