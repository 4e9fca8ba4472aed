//! One side's men, each of which keeps its number as it moves.

use crate::pieces::PieceSet;
use crate::{Bitboard, Color, Placement, Role, Square};

/// A side with more is searched without plans.
pub(super) const MOST_MEN: usize = 16;

/// The number of the king.
pub(super) const KING: usize = 0;

#[derive(Clone, Copy)]
pub(super) struct Army {
    pub squares: [Square; MOST_MEN],
    /// Their [indices](Role::index).
    pub roles: [u8; MOST_MEN],
    /// A bit for each man on the board.
    present: u16,
}

impl Army {
    /// None for what no game has: too many men, or a pawn on an end rank.
    pub fn of<P: PieceSet>(placement: &Placement<P>, color: Color) -> Option<Self> {
        let (own, king) = (placement.by_color(color), placement.king(color));
        let stranded = placement.by_role(Role::PAWN) & (Bitboard::rank(0) | Bitboard::rank(7));
        if own.len() > MOST_MEN || stranded.any() {
            return None;
        }
        let mut army = Self { squares: [king; MOST_MEN], roles: [0; MOST_MEN], present: 0 };
        for (man, square) in [king].into_iter().chain(own ^ king).enumerate() {
            (army.squares[man], army.roles[man]) =
                (square, placement.role_at(square)?.index() as u8);
            army.present |= 1 << man;
        }
        Some(army)
    }

    /// The numbers of the men on the board, the king's first.
    #[inline(always)]
    pub fn men(&self) -> impl ExactSizeIterator<Item = usize> + Clone + use<> {
        Bitboard(self.present.into()).into_iter().map(|bit| bit.index() % MOST_MEN)
    }

    #[inline(always)]
    pub fn man_on(&self, square: Square) -> usize {
        self.men().find(|&man| self.squares[man] == square).unwrap_or(KING)
    }

    pub fn remove(&mut self, man: usize) {
        self.present &= !(1 << man);
    }
}
