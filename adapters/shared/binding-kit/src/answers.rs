//! The detector and the solver, from the JSON of a request to that of its answer or its problem.

use checkmate_documents::problem::Problem;
use checkmate_documents::solver::{OptionNames, SolutionDocument};
use checkmate_documents::verdict::{VerdictDocument, invalid_board};
use checkmate_ports::inbound::detector::Detector;
use checkmate_ports::inbound::solver::Solver;
use checkmate_readers::board;
use checkmate_readers::chess_problem::read_problem;
use serde::Serialize;

/// As `POST /checkmate/detector`, but nothing is counted.
pub fn detect(detector: &dyn Detector, request: &str, explain: bool) -> Result<String, String> {
    answer(request, || {
        let verdict = detector.judge_all(&[board::read(request.as_bytes())?]).0.remove(0);
        Ok(VerdictDocument::new(&verdict.map_err(|it| invalid_board(&it))?, explain))
    })
}

/// As `POST /checkmate/solver`.
pub fn solve(
    solver: &dyn Solver,
    request: &str,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<String, String> {
    answer(request, || {
        let (problem, warnings) = read_problem(request.as_bytes())?;
        let solution = solver.solve(&problem, is_cancelled, &|_| ())?;
        Ok(SolutionDocument::new(&problem, &solution, warnings, OptionNames::JsonKeys))
    })
}

fn answer<T: Serialize>(
    request: &str,
    work: impl FnOnce() -> Result<T, Problem>,
) -> Result<String, String> {
    let most = board::MAX_BOARD_BYTES;
    let too_large = || Problem::too_large(format!("A board may take at most {} KiB.", most >> 10));
    let answer = if request.len() > most { Err(too_large()) } else { work() };
    answer.map(|it| json(&it)).map_err(|it| json(&it))
}

fn json(document: &impl Serialize) -> String {
    serde_json::to_string(document).expect("a document has only text for keys")
}
