//! PGN from a path, or from a function that reads an open file.

use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use checkmate_documents::problem::Problem;
use checkmate_domain::Language;
use checkmate_readers::text::Encoding;
use checkmate_sources::{Part, Parts, Sources};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::value_error;

/// As `checkmate/pgn.py` hands it over: the source, its encoding and its language.
pub type Request<'py> = (Bound<'py, PyAny>, Option<String>, String);

pub struct Input {
    parts: Mutex<Parts>,
    /// Whether it is only files, which can be opened again.
    pub is_on_disk: bool,
    /// What the function raised, which may be a `KeyboardInterrupt`.
    raised: Arc<Mutex<Option<PyErr>>>,
}

impl Input {
    pub fn open((source, encoding, language): Request<'_>) -> PyResult<Self> {
        let encoding = encoding.map(|it| it.parse::<Encoding>()).transpose().map_err(problem)?;
        let language: Language = language.parse().map_err(value_error)?;
        let raised = Arc::default();
        let sources = if source.is_callable() {
            let (read, rest) = (source.unbind(), Cursor::default());
            let file = Box::new(OpenFile { read, rest, raised: Arc::clone(&raised) });
            Sources::new(&[], &["pgn"]).and_stream("<file>", file)
        } else {
            Sources::new(&[source.extract::<PathBuf>()?], &["pgn"])
        };
        let is_on_disk = sources.bytes().is_some();
        Ok(Self { parts: Mutex::new(Parts::new(sources, encoding, language)), is_on_disk, raised })
    }

    /// Up to `count` more parts, and none at the end.
    pub fn take(&self, py: Python<'_>, count: usize) -> PyResult<Vec<Part>> {
        let parts = py.detach(|| lock(&self.parts).by_ref().take(count).collect());
        lock(&self.raised).take().map_or(Ok(parts), Err)
    }
}

pub fn problem(problem: Problem) -> PyErr {
    let source = problem.source.as_ref().map(|source| format!("{source}: "));
    value_error(source.unwrap_or_default() + &problem.detail)
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

struct OpenFile {
    read: Py<PyAny>,
    rest: Cursor<Vec<u8>>,
    raised: Arc<Mutex<Option<PyErr>>>,
}

impl Read for OpenFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.rest.position() == self.rest.get_ref().len() as u64 {
            let more = Python::attach(|py| -> PyResult<_> {
                Ok(self.read.bind(py).call0()?.cast::<PyBytes>()?.as_bytes().to_vec())
            });
            self.rest = Cursor::new(more.map_err(|error| {
                *lock(&self.raised) = Some(error);
                io::ErrorKind::Other
            })?);
        }
        self.rest.read(buffer)
    }
}
