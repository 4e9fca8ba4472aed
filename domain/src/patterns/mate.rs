//! The words that the rules are written in.

use std::cell::OnceCell;

use crate::board::geometry::between;
use crate::detector::{Board, Defence};
use crate::{Bitboard, Color, Placement, Role, Square, attacks};

/// A mate, seen from one of the eight ways to turn and mirror the board.
///
/// A place is `(right, ahead)` of the mated king. For a king on g8, seen the way that the diagrams
/// are drawn, `(1, 0)` is h8 and `(0, 1)` is g7. A rule describes one view, and is tried on all.
#[derive(Clone, Copy)]
pub(super) struct Mate<'a> {
    pub placement: &'a Placement,
    pub winner: Color,
    pub king: Square,
    pub checkers: Bitboard,
    board: &'a Board,
    /// Few rules ask for them, and all views share them.
    defences: &'a OnceCell<Vec<Defence>>,
    /// The files and ranks of one step to the right, and of one ahead.
    axes: [(i8, i8); 2],
    on_edge: bool,
}

impl<'a> Mate<'a> {
    pub fn views(
        board: &'a Board,
        winner: Color,
        defences: &'a OnceCell<Vec<Defence>>,
    ) -> [Self; 8] {
        let placement = board.placement();
        let king = placement.king(!winner);
        let checkers = placement.attackers(king, winner, placement.occupied());
        std::array::from_fn(|view| {
            let sign = |bit: usize| if view & bit == 0 { 1 } else { -1 };
            let (files, ranks) = ((sign(1), 0), (0, sign(2)));
            let axes = if view & 4 == 0 { [files, ranks] } else { [ranks, files] };
            let on_edge = king.offset(-axes[1].0, -axes[1].1).is_none();
            Self { placement, winner, king, checkers, board, defences, axes, on_edge }
        })
    }

    /// The captures and blocks that fail.
    pub fn defences(&self) -> &[Defence] {
        self.defences.get_or_init(|| self.board.explain().defences)
    }

    /// The square at a place; none if that is off the board.
    pub fn at(&self, right: i8, ahead: i8) -> Bitboard {
        let [across, along] = self.axes;
        let (files, ranks) =
            (right * across.0 + ahead * along.0, right * across.1 + ahead * along.1);
        self.king.offset(files, ranks).into_iter().collect()
    }

    /// The whole line that runs from left to right, this far ahead.
    pub fn row(&self, ahead: i8) -> Bitboard {
        line(self.at(0, ahead), self.axes[0])
    }

    /// The whole line that runs away from the king's edge, this far to the right.
    pub fn column(&self, right: i8) -> Bitboard {
        line(self.at(right, 0), self.axes[1])
    }

    /// The squares next to the king.
    pub fn field(&self) -> Bitboard {
        attacks::king(self.king)
    }

    /// The squares next to the king that its own pieces do not fill.
    pub fn flights(&self) -> Bitboard {
        self.field() & !self.defenders()
    }

    /// Whether the edge is behind the king.
    pub fn on_edge(&self) -> bool {
        self.on_edge
    }

    /// Whether the edge is behind the king, with the corner this many squares to its right.
    pub fn corner_is_at(&self, right: i8) -> bool {
        self.on_edge() && self.at(right, 0).any() && self.at(right + 1, 0).is_empty()
    }

    /// The winner's pieces of one role.
    pub fn attacking(&self, role: Role) -> Bitboard {
        self.placement.by_piece(role.of(self.winner))
    }

    /// The winner's rooks and queens.
    pub fn heavy_pieces(&self) -> Bitboard {
        self.attacking(Role::ROOK) | self.attacking(Role::QUEEN)
    }

    /// The loser's pieces, without the king.
    pub fn defenders(&self) -> Bitboard {
        self.placement.by_color(!self.winner) ^ self.king
    }

    /// Whether one of the loser's own pieces stands at a place.
    pub fn blocked(&self, right: i8, ahead: i8) -> bool {
        (self.at(right, ahead) & self.defenders()).any()
    }

    /// Whether a piece of this role gives check from one of `squares`.
    pub fn checked_by(&self, role: Role, squares: Bitboard) -> bool {
        (self.checkers & self.attacking(role) & squares).any()
    }

    /// The winner's pieces that attack any of `squares`, through the king too.
    pub fn guards(&self, squares: Bitboard) -> Bitboard {
        let occupied = self.placement.occupied() ^ self.king;
        let guards = |square| self.placement.attackers(square, self.winner, occupied);
        squares.into_iter().fold(Bitboard::EMPTY, |all, square| all | guards(square))
    }

    /// The winner's pieces of one role that attack any of `squares`.
    pub fn guards_of(&self, role: Role, squares: Bitboard) -> Bitboard {
        self.guards(squares) & self.attacking(role)
    }

    /// Whether each of `squares` is attacked by one of `pieces`.
    pub fn covered_by(&self, pieces: Bitboard, squares: Bitboard) -> bool {
        squares.into_iter().all(|square| (self.guards(square.into()) & pieces).any())
    }

    /// Whether `square` lies between the king and `slider`.
    pub fn shields_from(&self, square: Square, slider: Square) -> bool {
        between(self.king, slider).contains(square)
    }
}

/// The rank or the file that runs through a square, if there is one, in the direction of a step.
fn line(through: Bitboard, (files, _): (i8, i8)) -> Bitboard {
    through.first().map_or(Bitboard::EMPTY, |square| match files {
        0 => Bitboard::file(square.file()),
        _ => Bitboard::rank(square.rank()),
    })
}
