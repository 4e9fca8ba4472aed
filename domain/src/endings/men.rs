//! A position of up to four men, and its place in a table.
//!
//! A table has a row for each place of all men but Black's king, and in it a score for each of that
//! king's squares. The first man, which is a pawn or else White's king, is kept to a part of the board.

use super::symmetry::Symmetry;
use super::{Ending, MOST_MEN};
use crate::variants::is_orthodox;
use crate::{Bitboard, Color, Piece, Position, Role, Square, Variant};

const BLACK_KING: Piece = Role::KING.of(Color::Black);

/// The squares to which a table keeps White's king.
const TRIANGLE: [Square; 10] = {
    use Square as S;
    [S::A1, S::B1, S::C1, S::D1, S::B2, S::C2, S::D2, S::C3, S::D3, S::D4]
};

/// The men in a table's order: pawns, White's king, officers, and Black's king. The stronger side is
/// White, so the board may have been turned round.
#[derive(Clone, Copy)]
pub(super) struct Men {
    pieces: [Piece; MOST_MEN],
    pub squares: [Square; MOST_MEN],
    len: u8,
    pub turn: Color,
    /// Whether the colours were exchanged when it was made.
    pub is_turned: bool,
}

impl Men {
    pub fn new(men: impl Iterator<Item = (Piece, Square)> + Clone, turn: Color) -> Self {
        let strength = |color| {
            let own = men.clone().filter(|(piece, _)| piece.color == color);
            own.map(|(piece, _)| 8 + piece.role.index()).sum::<usize>()
        };
        let is_turned = strength(Color::Black) > strength(Color::White);
        let (pieces, squares) = ([BLACK_KING; MOST_MEN], [Square::A1; MOST_MEN]);
        let turn = if is_turned { !turn } else { turn };
        let mut sorted = Self { pieces, squares, len: 0, turn, is_turned };
        for (mut piece, mut square) in men {
            if is_turned {
                (piece.color, square) = (!piece.color, square.relative_to(Color::Black));
            }
            let mut at = sorted.len();
            while at > 0 && order(sorted.pieces[at - 1]) > order(piece) {
                sorted.pieces[at] = sorted.pieces[at - 1];
                sorted.squares[at] = sorted.squares[at - 1];
                at -= 1;
            }
            (sorted.pieces[at], sorted.squares[at], sorted.len) = (piece, square, sorted.len + 1);
        }
        sorted
    }

    /// Those of `position`, if a table has it. A right to take en passant is lost.
    #[inline]
    pub fn of<V: Variant>(position: &Position<V>) -> Option<Self> {
        let placement = position.placement();
        let stranded = placement.by_role(Role::PAWN) & (Bitboard::rank(0) | Bitboard::rank(7));
        let is_covered = placement.occupied().len() <= MOST_MEN
            && (stranded | position.castling_rooks()).is_empty()
            && is_orthodox::<V>();
        is_covered.then(|| {
            let mut squares = placement.occupied().into_iter();
            let men = [(); MOST_MEN]
                .map(|()| squares.next().and_then(|it| Some((placement.piece_at(it)?, it))));
            Self::new(men.into_iter().flatten(), position.turn())
        })
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    #[inline]
    pub fn piece(&self, at: usize) -> Piece {
        self.pieces[at]
    }

    pub fn pieces(&self) -> impl Iterator<Item = Piece> + '_ {
        self.pieces[..self.len()].iter().copied()
    }

    /// The place of a side's king among the men.
    pub fn king(&self, color: Color) -> usize {
        self.pieces().position(|piece| piece == Role::KING.of(color)).unwrap_or(0)
    }

    pub fn ending(&self) -> Ending {
        let mut others = self.pieces().filter(|piece| piece.role != Role::KING);
        Ending { others: [others.next(), others.next()], turn: self.turn }
    }

    /// After one man has gone to `to` as a `role`, and perhaps taken another.
    pub fn after(&self, mover: usize, role: Role, to: Square, victim: Option<usize>) -> Self {
        let color = self.pieces[mover].color;
        let man = |at| {
            if at == mover { (role.of(color), to) } else { (self.pieces[at], self.squares[at]) }
        };
        Self::new((0..self.len()).filter(|&at| Some(at) != victim).map(man), !color)
    }

    #[inline]
    fn has_pawn(&self) -> bool {
        self.pieces[0].role == Role::PAWN
    }

    /// How many rows their table has.
    pub fn rows(&self) -> usize {
        (if self.has_pawn() { 24 } else { TRIANGLE.len() }) << (6 * (self.len() - 2))
    }

    /// The row that has them, once they are reflected in this way.
    #[inline]
    pub fn row(&self) -> (usize, Symmetry) {
        let symmetry = match self.has_pawn() {
            true => Symmetry::for_pawn(self.squares[0]),
            false => Symmetry::for_king(self.squares[0]),
        };
        let first = symmetry.square(self.squares[0]);
        let (file, rank) = (usize::from(first.file()), usize::from(first.rank()));
        let mut row =
            if self.has_pawn() { 4 * (rank - 1) + file } else { rank * (7 - rank) / 2 + file };
        for &square in &self.squares[1..self.len() - 1] {
            row = 64 * row + symmetry.square(square).index();
        }
        (row, symmetry)
    }

    /// The place of their score.
    #[inline]
    pub fn index(&self) -> usize {
        let (row, symmetry) = self.row();
        64 * row + symmetry.square(self.squares[self.len() - 1]).index()
    }

    /// The same men as `row` has them.
    #[inline]
    pub fn in_row(mut self, mut row: usize) -> Self {
        for at in (1..self.len() - 1).rev() {
            (self.squares[at], row) = (Square::from_index(row as u32), row / 64);
        }
        self.squares[0] = match self.has_pawn() {
            true => Square::at(row as u8 % 4, row as u8 / 4 + 1),
            false => TRIANGLE[row],
        };
        self
    }

    /// The squares of all but Black's king.
    #[inline]
    pub fn row_squares(&self) -> Bitboard {
        self.squares[..self.len() - 1].iter().copied().collect()
    }
}

fn order(piece: Piece) -> usize {
    match piece.role {
        Role::PAWN => piece.color.index(),
        Role::KING => piece.color.choose(2, usize::MAX),
        role => 8 + 8 * piece.color.index() - role.index(),
    }
}
