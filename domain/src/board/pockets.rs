use std::fmt;

use crate::{Bitboard, Color, Move, MoveKind, Piece, Role};

/// The pieces that each side has in hand, and may drop on an empty square instead of moving.
///
/// It also knows which pieces on the board were promoted, as those go to a pocket as pawns.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Pockets {
    /// By colour, and by the role's letter.
    counts: [[u8; 26]; 2],
    pub(crate) promoted: Bitboard,
}

impl Pockets {
    /// How many such pieces their side has in hand.
    #[inline(always)]
    pub fn count(&self, piece: Piece) -> u8 {
        self.counts[piece.color.index()][piece.role.ordinal() - 1]
    }

    /// Each piece that is in hand, with its count: White's, then Black's, by their letters.
    pub fn pieces(&self) -> impl Iterator<Item = (Piece, u8)> + '_ {
        let roles = ('a'..='z').filter_map(Role::from_letter);
        let pieces = Color::ALL.map(|color| roles.clone().map(move |role| role.of(color)));
        let counted = pieces.into_iter().flatten().map(|piece| (piece, self.count(piece)));
        counted.filter(|&(_, count)| count > 0)
    }

    /// The squares of the pieces on the board that began as pawns.
    #[inline(always)]
    pub fn promoted(&self) -> Bitboard {
        self.promoted
    }

    /// Puts a piece in its side's hand.
    #[inline(always)]
    pub fn add(&mut self, piece: Piece) {
        let count = self.count_mut(piece);
        *count = count.saturating_add(1);
    }

    /// Follows a move by `mover`: a dropped piece leaves the hand, and a promoted one keeps its mark.
    /// Returns what a captured piece is worth in hand, for the variant to [`add`](Self::add) somewhere.
    #[inline(always)]
    pub fn follow(&mut self, mover: Color, played: Move) -> Option<Role> {
        if played.kind() == MoveKind::Drop {
            let count = self.count_mut(played.role().of(mover));
            *count = count.saturating_sub(1);
            return None;
        }
        let (from, to) = (played.from(), played.to());
        let taken = if self.promoted.contains(to) { Some(Role::PAWN) } else { played.captured() };
        let is_promoted = self.promoted.contains(from) || played.promotion().is_some();
        self.promoted &= !(Bitboard::of(from) | to);
        self.promoted |= Bitboard::of(to).when(is_promoted);
        taken
    }

    #[inline(always)]
    fn count_mut(&mut self, piece: Piece) -> &mut u8 {
        &mut self.counts[piece.color.index()][piece.role.ordinal() - 1]
    }
}

impl fmt::Debug for Pockets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = self.pieces().map(|(piece, count)| (piece.letter(), count));
        f.debug_map().entries(counts).entry(&"promoted", &self.promoted).finish()
    }
}
