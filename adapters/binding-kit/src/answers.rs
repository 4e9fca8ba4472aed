//! The detector and the solver, from the JSON of a request to that of its answer or its problem.

use checkmate_documents::analysis::{StudyDocument, read_problem};
use checkmate_documents::board;
use checkmate_documents::problem::Problem;
use checkmate_documents::verdict::{VerdictDocument, invalid_board};
use checkmate_domain::detector::Board;
use checkmate_domain::solver::DEFAULT_TABLE_BYTES;
use checkmate_domain::variants::Variants;
use checkmate_ports::inbound::analysis::{AnalysisError, Study};
use checkmate_ports::inbound::referee::RefereeError;
use serde::Serialize;

const DEFAULT_SECONDS: f64 = 10.0;

/// As `POST /checkmate/detector`, but nothing is counted.
pub fn detect(request: &str, explain: bool) -> Result<String, String> {
    answer(request, || {
        let board = Board::judge(board::read(request.as_bytes())?);
        Ok(VerdictDocument::new(&board.map_err(|it| invalid_board(&it))?, explain))
    })
}

/// As `POST /checkmate/solver`. `should_stop` is told how many seconds the search may take in all.
pub fn solve(request: &str, should_stop: &mut dyn FnMut(f64) -> bool) -> Result<String, String> {
    answer(request, || {
        let (problem, warnings) = read_problem(request.as_bytes())?;
        let variant = problem.variant.as_deref().unwrap_or("standard");
        let rules = Variants::built_in().find(variant).map_err(RefereeError::from)?;
        let (game, of_start) = rules.start(Some(&problem.fen)).map_err(RefereeError::from)?;
        let inquiry = rules.inquire(&*game, problem.question).map_err(AnalysisError::from)?;
        let seconds = problem.time.map_or(DEFAULT_SECONDS, |time| time.as_secs_f64());
        inquiry.work(DEFAULT_TABLE_BYTES, &mut || should_stop(seconds));
        let mut study = Study::new(game, problem.question, inquiry.answer());
        study.warnings = of_start;
        Ok(StudyDocument::of(&study, warnings))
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
