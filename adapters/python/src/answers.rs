//! The detector and the solver, in JSON.

use std::time::{Duration, Instant};

use checkmate_binding_kit::answers;
use pyo3::prelude::*;

use crate::errors::ProblemError;

/// How often a search takes the interpreter's lock, to hear of a Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

#[pyfunction]
pub fn detect(request: &str, explain: bool) -> PyResult<String> {
    answers::detect(request, explain).map_err(ProblemError::new_err)
}

#[pyfunction]
pub fn solve(py: Python<'_>, request: &str) -> PyResult<String> {
    let (started, mut signal) = (Instant::now(), Ok(()));
    let mut next_look = SIGNAL_INTERVAL;
    let answer = py.detach(|| {
        answers::solve(request, &mut |seconds| {
            let spent = started.elapsed();
            if spent >= next_look && signal.is_ok() {
                next_look = spent + SIGNAL_INTERVAL;
                signal = Python::attach(|py| py.check_signals());
            }
            signal.is_err() || spent.as_secs_f64() >= seconds
        })
    });
    signal?;
    answer.map_err(ProblemError::new_err)
}
