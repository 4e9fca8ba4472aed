//! Wires the detector and the solver, which take and give JSON.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use checkmate_application::detector::DetectorService;
use checkmate_application::solver::{SolverLimits, SolverService};
use checkmate_binding_kit::answers;
use checkmate_domain::variants::Variants;
use pyo3::prelude::*;

use crate::errors::ProblemError;

/// How often a search takes the interpreter's lock, to hear of a Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

#[pyfunction]
pub fn detect(request: &str, explain: bool) -> PyResult<String> {
    answers::detect(&DetectorService::default(), request, explain).map_err(ProblemError::new_err)
}

#[pyfunction]
pub fn solve(py: Python<'_>, request: &str) -> PyResult<String> {
    let (answer, signal) = py.detach(|| {
        let stopwatch = Box::new(Instant::now());
        let solver = SolverService::new(Variants::built_in(), stopwatch, SolverLimits::default());
        let (last_look, signal) = (Cell::new(Instant::now()), RefCell::new(Ok(())));
        let is_interrupted = || {
            if last_look.get().elapsed() >= SIGNAL_INTERVAL && signal.borrow().is_ok() {
                last_look.set(Instant::now());
                *signal.borrow_mut() = Python::attach(|py| py.check_signals());
            }
            signal.borrow().is_err()
        };
        (answers::solve(&solver, request, &is_interrupted), signal.into_inner())
    });
    signal?;
    answer.map_err(ProblemError::new_err)
}
