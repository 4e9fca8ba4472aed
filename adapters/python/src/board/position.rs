//! What stands on the board, and what it attacks.

use checkmate_domain::{Bitboard, CastlingSide, Color, Role, Square};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::Board;
use crate::pieces::{Piece, to_color, to_role, type_of};
use crate::squares::{SquareSet, to_square};

#[pymethods]
impl Board {
    #[getter]
    pub(super) fn variant(&self) -> &'static str {
        self.board.variant_name()
    }

    #[getter]
    fn chess960(&self) -> bool {
        self.variant().ends_with("960")
    }

    #[getter]
    pub(super) fn turn(&self) -> bool {
        self.now.turn == Color::White
    }

    #[getter]
    pub(super) fn halfmove_clock(&self) -> u16 {
        self.now.halfmove_clock
    }

    #[getter]
    pub(super) fn fullmove_number(&self) -> u32 {
        self.board.counters().1
    }

    #[getter]
    fn castling_rights(&self) -> u64 {
        self.board.castling_rooks().0
    }

    #[getter]
    fn ep_square(&self) -> Option<usize> {
        self.now.en_passant.map(Square::index)
    }

    #[getter]
    fn occupied(&self) -> u64 {
        self.now.placement.occupied().0
    }

    /// Black's squares, then White's, so that a colour is an index.
    #[getter]
    fn occupied_co(&self) -> (u64, u64) {
        [Color::Black, Color::White].map(|color| self.now.placement.by_color(color).0).into()
    }

    /// In Three-check, how many more Black and White must give.
    #[getter]
    fn remaining_checks(&self) -> PyResult<Option<(u8, u8)>> {
        Ok(self.game()?.checks_left().map(|[white, black]| (black, white)))
    }

    /// In Crazyhouse, how many of a piece type a side has in hand.
    fn pocket_count(&self, piece_type: i64, color: bool) -> PyResult<u8> {
        let piece = to_role(piece_type)?.of(to_color(color));
        Ok(self.game()?.pockets().map_or(0, |pockets| pockets.count(piece)))
    }

    fn ply(&self) -> usize {
        2 * (self.fullmove_number() as usize - 1) + self.now.turn.index()
    }

    pub(super) fn fen(&self) -> String {
        self.board.fen()
    }

    fn epd(&self) -> String {
        self.fen().rsplitn(3, ' ').last().unwrap_or_default().to_owned()
    }

    fn board_fen(&self) -> String {
        self.fen().split([' ', '[']).next().unwrap_or_default().to_owned()
    }

    /// The key of a Polyglot book.
    fn zobrist_hash(&self) -> PyResult<u64> {
        Ok(self.valid()?.zobrist())
    }

    pub(super) fn piece_at<'py>(
        &self,
        py: Python<'py>,
        square: i64,
    ) -> PyResult<Option<&'py Py<Piece>>> {
        let piece = self.now.placement.piece_at(to_square(square)?);
        piece.map(|piece| Piece::shared(py, piece)).transpose()
    }

    fn piece_type_at(&self, square: i64) -> PyResult<Option<usize>> {
        Ok(self.now.placement.role_at(to_square(square)?).map(type_of))
    }

    fn color_at(&self, square: i64) -> PyResult<Option<bool>> {
        let (placement, square) = (&self.now.placement, to_square(square)?);
        let is_white = placement.by_color(Color::White).contains(square);
        Ok(placement.occupied().contains(square).then_some(is_white))
    }

    fn king(&self, color: bool) -> Option<usize> {
        self.now.placement.by_piece(Role::KING.of(to_color(color))).last().map(Square::index)
    }

    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let map = PyDict::new(py);
        for it in self.now.placement.pieces_on(Bitboard::ALL) {
            map.set_item(it.square.index(), Piece::shared(py, it.role.of(it.color))?)?;
        }
        Ok(map)
    }

    fn pieces(&self, piece_type: i64, color: bool) -> PyResult<SquareSet> {
        self.pieces_mask(piece_type, color).map(|mask| SquareSet(Bitboard(mask)))
    }

    fn pieces_mask(&self, piece_type: i64, color: bool) -> PyResult<u64> {
        Ok(self.now.placement.by_piece(to_role(piece_type)?.of(to_color(color))).0)
    }

    fn attacks(&self, square: i64) -> PyResult<SquareSet> {
        Ok(SquareSet(self.now.placement.attacks_from(to_square(square)?)))
    }

    fn attackers(&self, color: bool, square: i64) -> PyResult<SquareSet> {
        let it = &self.now.placement;
        Ok(SquareSet(it.attackers(to_square(square)?, to_color(color), it.occupied())))
    }

    fn is_attacked_by(&self, color: bool, square: i64) -> PyResult<bool> {
        Ok(self.attackers(color, square)?.0.any())
    }

    fn checkers(&self) -> PyResult<SquareSet> {
        Ok(SquareSet(self.valid()?.checkers()))
    }

    fn is_pinned(&self, color: bool, square: i64) -> PyResult<bool> {
        Ok(self.valid()?.pinned(to_color(color)).contains(to_square(square)?))
    }

    fn has_castling_rights(&self, color: bool) -> bool {
        (self.board.castling_rooks() & Bitboard::rank(to_color(color).rank(0))).any()
    }

    fn has_kingside_castling_rights(&self, color: bool) -> bool {
        self.may_castle(color, CastlingSide::Kingside)
    }

    fn has_queenside_castling_rights(&self, color: bool) -> bool {
        self.may_castle(color, CastlingSide::Queenside)
    }
}

impl Board {
    fn may_castle(&self, is_white: bool, side: CastlingSide) -> bool {
        let color = to_color(is_white);
        let mut rooks = (self.board.castling_rooks() & Bitboard::rank(color.rank(0))).into_iter();
        rooks.any(|rook| CastlingSide::of(self.now.placement.king(color), rook) == side)
    }
}
