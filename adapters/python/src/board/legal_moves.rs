//! `board.legal_moves`.

use pyo3::prelude::*;
use pyo3::types::PyIterator;

use super::Board;
use crate::moves::Move;

/// The legal moves of a board, as it stands whenever they are asked for.
#[pyclass(frozen, module = "checkmate")]
pub struct LegalMoves(pub(super) Py<Board>);

#[pymethods]
impl LegalMoves {
    fn count(&self, py: Python<'_>) -> PyResult<usize> {
        Ok(self.0.try_borrow(py)?.valid()?.count_moves())
    }

    fn __bool__(&self, py: Python<'_>) -> PyResult<bool> {
        Ok(self.count(py)? > 0)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.0.try_borrow(py)?.generate_legal_moves(py)
    }

    fn __contains__(&self, py: Python<'_>, m: &Bound<'_, PyAny>) -> PyResult<bool> {
        m.cast::<Move>().map_or(Ok(false), |m| self.0.try_borrow(py)?.is_legal(m.get()))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let board = self.0.try_borrow(py)?;
        let game = board.game()?;
        let sans = Vec::from_iter(game.legal_moves().into_iter().map(|m| game.san(m)));
        Ok(format!("<LegalMoves ({})>", sans.join(", ")))
    }
}
