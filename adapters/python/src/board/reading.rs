//! From what a script says to a legal move, or to the reason why it is none.

use checkmate_binding_kit::EditableBoard;
use checkmate_domain::{self as domain, AnyGame, IllegalReason, Role};
use pyo3::prelude::*;

use super::Board;
use crate::errors::{IllegalMoveError, move_error, value_error};
use crate::moves::Move;

impl Board {
    pub(super) fn game(&self) -> PyResult<&dyn AnyGame> {
        self.board.game().map_err(value_error)
    }

    #[inline]
    pub(super) fn valid(&self) -> PyResult<&dyn EditableBoard> {
        if self.now.is_valid { Ok(&*self.board) } else { self.game().map(|_| &*self.board) }
    }

    pub(super) fn find(&self, m: &Move) -> Option<domain::Move> {
        self.board.find(m.from, m.to, m.arriving)
    }

    /// `None` is a pass.
    pub(super) fn legal(&self, m: &Move) -> PyResult<Option<domain::Move>> {
        let found = self.find(m);
        if found.is_some() || *m == Move::NULL {
            return Ok(found);
        }
        // The reader is lenient, and may see a move that this one does not quite spell.
        let meant = self
            .game()?
            .read_move(&m.uci())
            .map_err(|cause| IllegalMoveError::new_err((cause.to_string(), cause.code())))?;
        let reason = match meant.promotion() {
            Some(_) => IllegalReason::InvalidPromotion,
            None => IllegalReason::DoesNotMoveThatWay,
        };
        let message = format!("{} is not legal. Did you mean {meant}?", m.uci());
        Err(IllegalMoveError::new_err((message, reason.code())))
    }

    pub(super) fn read(&self, text: &str) -> PyResult<Option<domain::Move>> {
        match self.game()?.read_move(text) {
            Err(cause) if cause.reason() == IllegalReason::NullMove => Ok(None),
            read => read.map(Some).map_err(move_error),
        }
    }

    pub(super) fn play(&mut self, py: Python<'_>, m: Option<domain::Move>) -> PyResult<Py<Move>> {
        self.change(|board| board.push(m)).map_err(move_error)?;
        Move::of(m).shared(py)
    }

    /// Whether `m` starts where a piece of `role` stands.
    pub(super) fn moves(&self, role: Role, m: &Move) -> bool {
        self.now.placement.by_role(role).contains(m.from)
    }
}
