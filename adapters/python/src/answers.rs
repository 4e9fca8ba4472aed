//! Wires the detector, the solver and reachability, which take a question in any format, and claims. Each gives JSON.

use std::cell::{Cell, RefCell};
use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use checkmate_application::claim::ClaimService;
use checkmate_application::detector::DetectorService;
use checkmate_application::endings::EndingTables;
use checkmate_application::reachability::ReachabilityService;
use checkmate_application::solver::{SolverLimits, SolverService};
use checkmate_binding_kit::answers;
use checkmate_documents::claim::DrawClaim;
use checkmate_documents::problem::Problem;
use checkmate_domain::variants::Variants;
use checkmate_readers::{GamePosition, Question, Reading, read_one};
use checkmate_table_cache::FolderCache;
use pyo3::prelude::*;

use crate::errors::ProblemError;

/// How often a search takes the interpreter's lock, to hear of a Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// One for all threads, so that they share its tables and know which cores are idle.
static SOLVER: LazyLock<SolverService> = LazyLock::new(|| {
    let tables = Arc::new(EndingTables::new(Some(Box::new(FolderCache::of_user()))));
    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let limits = SolverLimits { cores, ..SolverLimits::default() };
    SolverService::new(Variants::built_in(), Box::new(Instant::now()), tables, limits)
});

#[pyfunction]
pub fn detect(request: &str, explain: bool) -> PyResult<String> {
    let detector = DetectorService::default();
    answers::detect(&detector, read_board, request, explain).map_err(ProblemError::new_err)
}

#[pyfunction]
pub fn solve(py: Python<'_>, request: &str, options: &str) -> PyResult<String> {
    search(py, |is_interrupted| {
        answers::solve(&*SOLVER, read_problem, request, options, is_interrupted)
    })
}

#[pyfunction]
pub fn reachability(py: Python<'_>, request: &str, seconds: Option<f64>) -> PyResult<String> {
    let judge = ReachabilityService {
        stopwatch: Box::new(Instant::now()),
        limits: SolverLimits::default(),
    };
    search(py, |is_interrupted| {
        answers::reachability(&judge, read_board, request, seconds, is_interrupted)
    })
}

/// Lets other threads run meanwhile, and tells `work` of a Ctrl-C.
fn search(
    py: Python<'_>,
    work: impl FnOnce(&dyn Fn() -> bool) -> Result<String, String> + Send,
) -> PyResult<String> {
    let (answer, signal) = py.detach(|| {
        let (last_look, signal) = (Cell::new(Instant::now()), RefCell::new(Ok(())));
        let is_interrupted = || {
            if last_look.get().elapsed() >= SIGNAL_INTERVAL && signal.borrow().is_ok() {
                last_look.set(Instant::now());
                *signal.borrow_mut() = Python::attach(|py| py.check_signals());
            }
            signal.borrow().is_err()
        };
        (work(&is_interrupted), signal.into_inner())
    });
    signal?;
    answer.map_err(ProblemError::new_err)
}

#[pyfunction]
pub fn claim(
    moves: Vec<String>,
    fen: Option<String>,
    variant: Option<String>,
    at: Option<String>,
    by: Option<String>,
    intends: Option<String>,
) -> PyResult<String> {
    let request = DrawClaim { fen, variant, moves: Some(moves), at, by, intends, id: None };
    answers::claim(&ClaimService(Variants::built_in()), request).map_err(ProblemError::new_err)
}

fn read_board(text: &str, _: &Question) -> Result<Question, Problem> {
    read_one(text.as_bytes(), &Reading::USUAL)
}

fn read_problem(text: &str, options: &Question) -> Result<Question, Problem> {
    let stipulation = options.stipulation();
    let reading = Reading { position: GamePosition::Start, stipulation, ..Reading::USUAL };
    read_one(text.as_bytes(), &reading.with_variant(options.variant.as_deref()))
}
