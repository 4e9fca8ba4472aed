//! The games of a PGN stream, each mended when it is asked for.

use std::collections::VecDeque;

use checkmate_application::mending::MendingService;
use checkmate_binding_kit::mending::Mending;
use checkmate_domain::pgn::Batch;
use checkmate_domain::variants::Variants;
use pyo3::prelude::*;

use super::input::{Input, Request, problem};
use crate::errors::value_error;

#[pyclass(module = "checkmate._native")]
pub struct MendedGames {
    input: Input,
    mending: Mending,
    waiting: VecDeque<PyResult<Batch>>,
}

#[pymethods]
impl MendedGames {
    #[new]
    fn new(
        py: Python<'_>,
        request: Request<'_>,
        against: Option<Request<'_>>,
        ends_in: Option<&str>,
    ) -> PyResult<Self> {
        let mender = Box::new(MendingService(Variants::built_in()));
        let mut mending = Mending::new(mender, ends_in).map_err(value_error)?;
        if let Some(other) = against.map(Input::open).transpose()? {
            while let Some(part) = other.take(py, 1)?.pop() {
                part.unreadable.map_or(Ok(()), |it| Err(problem(it)))?;
                part.games
                    .iter()
                    .try_for_each(|it| mending.compare_with(it))
                    .map_err(value_error)?;
            }
        }
        Ok(Self { input: Input::open(request)?, mending, waiting: VecDeque::new() })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<String>> {
        loop {
            py.check_signals()?;
            if let Some(text) = self.waiting.pop_front().transpose()? {
                match py.detach(|| self.mending.mend(&text)) {
                    None => continue,
                    game => return Ok(game),
                }
            }
            let Some(part) = self.input.take(py, 1)?.pop() else { return Ok(None) };
            self.waiting.extend(part.games.iter().flat_map(|batch| batch.pieces(0)).map(Ok));
            self.waiting.extend(part.unreadable.map(|it| Err(problem(it))));
        }
    }
}
