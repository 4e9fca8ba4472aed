//! Changes that are no move. Each clears the move stack.

use checkmate_binding_kit::Edit;
use checkmate_domain::Bitboard;
use pyo3::prelude::*;

use super::Board;
use crate::pieces::{Piece, to_color};
use crate::squares::to_square;

#[pymethods]
impl Board {
    #[setter]
    fn set_turn(&mut self, turn: bool) {
        self.edit(Edit::Turn(to_color(turn)));
    }

    #[setter]
    fn set_halfmove_clock(&mut self, plies: u16) {
        self.edit(Edit::Counters(plies, self.fullmove_number()));
    }

    #[setter]
    fn set_fullmove_number(&mut self, number: u32) {
        self.edit(Edit::Counters(self.halfmove_clock(), number));
    }

    #[setter]
    fn set_castling_rights(&mut self, rooks: u64) {
        self.edit(Edit::CastlingRooks(Bitboard(rooks)));
    }

    fn set_piece_at(&mut self, square: i64, piece: Option<&Piece>) -> PyResult<()> {
        self.edit(Edit::Put(piece.map(|piece| piece.0), to_square(square)?));
        Ok(())
    }

    fn remove_piece_at<'py>(
        &mut self,
        py: Python<'py>,
        square: i64,
    ) -> PyResult<Option<&'py Py<Piece>>> {
        let piece = self.piece_at(py, square)?;
        self.set_piece_at(square, None).map(|()| piece)
    }

    fn set_fen(&mut self, fen: &str) -> PyResult<()> {
        Self::open(self.variant(), Some(fen)).map(|board| *self = board)
    }

    fn reset(&mut self) -> PyResult<()> {
        Self::open(self.variant(), None).map(|board| *self = board)
    }

    pub(super) fn clear(&mut self) {
        self.edit(Edit::Clear);
    }

    fn clear_stack(&mut self) {
        *self = self.copy(false);
    }

    fn is_valid(&self) -> bool {
        self.now.is_valid
    }
}

impl Board {
    fn edit(&mut self, edit: Edit) {
        self.change(|board| board.edit(edit));
    }
}
