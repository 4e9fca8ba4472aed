//! The exceptions of `checkmate/_errors.py`.

use checkmate_binding_kit::Unplayable;
use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, import_exception};

import_exception!(checkmate._errors, IllegalMoveError);
import_exception!(checkmate._errors, InvalidMoveError);
import_exception!(checkmate._errors, AmbiguousMoveError);
import_exception!(checkmate._errors, ProblemError);

pub fn value_error(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn move_error(cause: impl Into<Unplayable>) -> PyErr {
    let Unplayable { reason, message, .. } = cause.into();
    match reason {
        "unreadable" => InvalidMoveError::new_err((message, reason)),
        "ambiguous" => AmbiguousMoveError::new_err((message, reason)),
        _ => IllegalMoveError::new_err((message, reason)),
    }
}
