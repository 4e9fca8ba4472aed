//! Listing, reading, writing and playing moves.

use checkmate_domain::Role;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};

use super::{Board, LegalMoves};
use crate::errors::move_error;
use crate::moves::Move;
use crate::pieces::to_role;
use crate::squares::to_square;

#[pymethods]
impl Board {
    #[getter]
    fn legal_moves(this: Py<Self>) -> LegalMoves {
        LegalMoves(this)
    }

    pub(super) fn generate_legal_moves<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<Bound<'py, PyIterator>> {
        Move::list(py, self.game()?.legal_moves().into_iter().map(Move::of))?.try_iter()
    }

    fn generate_legal_captures<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let captures = self.game()?.legal_moves().into_iter().filter(|m| m.captured().is_some());
        Move::list(py, captures.map(Move::of))?.try_iter()
    }

    #[getter]
    fn move_stack<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let moves = Move::list(py, self.board.moves_back().map(Move::of))?;
        moves.reverse().map(|()| moves)
    }

    pub(super) fn push(&mut self, r#move: &Move) -> PyResult<()> {
        let m = self.legal(r#move)?;
        self.change(|board| board.push(m)).map_err(move_error)
    }

    fn push_san(&mut self, py: Python<'_>, san: &str) -> PyResult<Py<Move>> {
        self.play(py, self.read(san)?)
    }

    fn push_uci(&mut self, py: Python<'_>, uci: &str) -> PyResult<Py<Move>> {
        self.play(py, self.legal(&Move::parse(uci)?)?)
    }

    fn pop(&mut self, py: Python<'_>) -> PyResult<Py<Move>> {
        Move::of(self.change(|board| board.pop()).ok_or_else(no_move)?).shared(py)
    }

    fn peek(&self, py: Python<'_>) -> PyResult<Py<Move>> {
        Move::of(self.board.moves_back().next().ok_or_else(no_move)?).shared(py)
    }

    fn parse_san(&self, py: Python<'_>, san: &str) -> PyResult<Py<Move>> {
        Move::of(self.read(san)?).shared(py)
    }

    fn parse_uci(&self, py: Python<'_>, uci: &str) -> PyResult<Py<Move>> {
        Move::of(self.legal(&Move::parse(uci)?)?).shared(py)
    }

    /// The legal move between two squares. A promotion is to a queen unless another is named.
    #[pyo3(signature = (from_square, to_square, promotion = None))]
    fn find_move(
        &self,
        from_square: i64,
        to_square: i64,
        promotion: Option<i64>,
    ) -> PyResult<Move> {
        let (from, to) = (self::to_square(from_square)?, self::to_square(to_square)?);
        self.read(&Move { from, to, arriving: promotion.map(to_role).transpose()? }.uci())
            .map(Move::of)
    }

    fn san(&self, r#move: &Move) -> PyResult<String> {
        let game = self.game()?;
        Ok(self.legal(r#move)?.map_or_else(|| "--".into(), |m| game.san(m)))
    }

    fn uci(&self, r#move: &Move) -> String {
        r#move.uci()
    }

    fn variation_san(&self, variation: &Bound<'_, PyAny>) -> PyResult<String> {
        let (mut board, mut words) = (self.copy(false), Vec::new());
        for m in variation.try_iter()? {
            let m = *m?.cast::<Move>()?.get();
            let (number, san) = (board.fullmove_number(), board.san(&m)?);
            words.push(match board.turn() {
                true => format!("{number}. {san}"),
                false if words.is_empty() => format!("{number}... {san}"),
                false => san,
            });
            board.push(&m)?;
        }
        Ok(words.join(" "))
    }

    pub(super) fn is_legal(&self, r#move: &Move) -> PyResult<bool> {
        Ok(self.find(r#move).is_some() || self.valid().map(|_| false)?)
    }

    fn is_capture(&self, r#move: &Move) -> bool {
        self.now.placement.by_color(!self.now.turn).contains(r#move.to) & (r#move.from != r#move.to)
            || self.is_en_passant(r#move)
    }

    fn is_zeroing(&self, r#move: &Move) -> bool {
        self.moves(Role::PAWN, r#move) | self.is_capture(r#move)
    }

    fn is_en_passant(&self, r#move: &Move) -> bool {
        self.now.en_passant == Some(r#move.to) && self.moves(Role::PAWN, r#move)
    }

    fn is_castling(&self, r#move: &Move) -> bool {
        let own_rooks = self.now.placement.by_piece(Role::ROOK.of(self.now.turn));
        let is_far = r#move.from.file().abs_diff(r#move.to.file()) > 1;
        self.moves(Role::KING, r#move) & (is_far | own_rooks.contains(r#move.to))
    }

    fn is_kingside_castling(&self, r#move: &Move) -> bool {
        self.is_castling(r#move) && r#move.to.file() > r#move.from.file()
    }

    fn is_queenside_castling(&self, r#move: &Move) -> bool {
        self.is_castling(r#move) && r#move.to.file() < r#move.from.file()
    }

    fn gives_check(&self, r#move: &Move) -> bool {
        self.find(r#move).is_some_and(|m| self.board.gives_check(m))
    }
}

fn no_move() -> PyErr {
    PyIndexError::new_err("The move stack is empty.")
}
