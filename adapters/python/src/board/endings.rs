//! Check, mate and the draws.

use checkmate_domain::{DrawReason, Status};
use pyo3::prelude::*;

use super::{Board, outcome};
use crate::pieces::to_color;

#[pymethods]
impl Board {
    fn is_check(&self) -> PyResult<bool> {
        self.valid().map(|_| self.now.is_check)
    }

    fn is_checkmate(&self) -> PyResult<bool> {
        Ok(self.is_check()? && self.board.is_checkmate())
    }

    fn is_stalemate(&self) -> PyResult<bool> {
        Ok(self.valid()?.is_stalemate())
    }

    fn is_variant_end(&self) -> PyResult<bool> {
        let status = self.game()?.status();
        Ok(matches!(status, Status::VariantEnd { .. } | Status::Draw(DrawReason::VariantEnd)))
    }

    fn is_insufficient_material(&self) -> PyResult<bool> {
        self.valid().map(|_| self.now.is_insufficient_material)
    }

    fn has_insufficient_material(&self, color: bool) -> PyResult<bool> {
        Ok(!self.game()?.has_winning_material(to_color(color)))
    }

    fn is_fifty_moves(&self) -> PyResult<bool> {
        self.has_been_quiet_for(100)
    }

    fn is_seventyfive_moves(&self) -> PyResult<bool> {
        self.has_been_quiet_for(150)
    }

    #[pyo3(signature = (count = 3))]
    fn is_repetition(&self, count: usize) -> bool {
        self.board.occurrences() >= count
    }

    fn is_fivefold_repetition(&self) -> bool {
        self.is_repetition(5)
    }

    fn can_claim_fifty_moves(&self) -> PyResult<bool> {
        Ok(self.is_fifty_moves()? || outcome::can_claim(self.game()?, DrawReason::FiftyMoves))
    }

    fn can_claim_threefold_repetition(&self) -> PyResult<bool> {
        let reason = DrawReason::ThreefoldRepetition;
        Ok(self.is_repetition(3) || outcome::can_claim(self.game()?, reason))
    }

    fn can_claim_draw(&self) -> PyResult<bool> {
        Ok(self.can_claim_fifty_moves()? || self.can_claim_threefold_repetition()?)
    }

    #[pyo3(signature = (*, claim_draw = false))]
    fn is_game_over(&self, claim_draw: bool) -> PyResult<bool> {
        Ok(outcome::status(self.game()?, claim_draw).is_over())
    }

    #[pyo3(signature = (*, claim_draw = false))]
    fn result(&self, claim_draw: bool) -> PyResult<&'static str> {
        Ok(outcome::status(self.game()?, claim_draw).result())
    }

    #[pyo3(signature = (*, claim_draw = false))]
    fn outcome<'py>(
        &self,
        py: Python<'py>,
        claim_draw: bool,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        outcome::outcome(py, self.game()?, claim_draw)
    }
}

impl Board {
    fn has_been_quiet_for(&self, plies: u16) -> PyResult<bool> {
        Ok(self.now.halfmove_clock >= plies
            && self.game()?.pockets().is_none()
            && self.board.count_moves() > 0)
    }
}
