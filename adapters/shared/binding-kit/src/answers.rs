//! The detector, the solver, reachability and claims, from a caller's text to the JSON of its answer or its problem.

use checkmate_documents::claim::{DrawClaim, RulingDocument};
use checkmate_documents::problem::Problem;
use checkmate_documents::reachability::ReachabilityDocument;
use checkmate_documents::solver::SolutionDocument;
use checkmate_documents::verdict::{VerdictDocument, invalid_board};
use checkmate_ports::inbound::claim::ClaimJudge;
use checkmate_ports::inbound::detector::Detector;
use checkmate_ports::inbound::reachability::ReachabilityJudge;
use checkmate_ports::inbound::solver::Solver;
use checkmate_readers::{MAX_QUESTION_BYTES, Question, read_json};
use serde::Serialize;

const DEFAULT_MOVES: u32 = 3;

/// How a binding reads a text, given the caller's options. It links only the
/// formats that it names.
pub type Reader = fn(&str, &Question) -> Result<Question, Problem>;

/// As `POST /checkmate/detector`, but nothing is counted.
pub fn detect(
    detector: &dyn Detector,
    read: Reader,
    text: &str,
    explain: bool,
) -> Result<String, String> {
    answer(read, text, &Question::default(), |question| {
        let (setup, notes) = question.into_setup()?;
        let verdict = detector.judge_all(&[setup]).0.remove(0);
        let board = verdict.map_err(|invalid| notes.blame(invalid_board(&invalid)))?;
        Ok(VerdictDocument::new(&board, explain, notes))
    })
}

/// As `POST /checkmate/solver`. The caller's `options`, a JSON object with the request's keys, mean
/// what the command's flags do.
pub fn solve(
    solver: &dyn Solver,
    read: Reader,
    text: &str,
    options: &str,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<String, String> {
    let options = read_json(options).map_err(|problem| json(&problem))?;
    answer(read, text, &options, |mut question| {
        options.task.iter().for_each(|task| question.task_mut().overrule(task));
        question.variant = question.variant.or(options.variant.clone());
        question.read_moves_in(question.language);
        SolutionDocument::of_twins(
            solver,
            question.into_problems(Some(DEFAULT_MOVES))?,
            is_cancelled,
        )
    })
}

/// As `POST /positions/reachability`. The caller's `seconds` overrule the text's.
pub fn reachability(
    judge: &dyn ReachabilityJudge,
    read: Reader,
    text: &str,
    seconds: Option<f64>,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<String, String> {
    answer(read, text, &Question::default(), |mut question| {
        let task = question.task_mut();
        task.seconds = seconds.map(|it| it.to_string()).or(task.seconds.take());
        let (question, notes) = question.into_reachability()?;
        let answer = judge
            .judge(&question, is_cancelled, &|_| ())
            .map_err(|error| notes.blame(error.into()))?;
        Ok(ReachabilityDocument::new(&question.target, answer, notes))
    })
}

/// As `POST /positions/claim`.
pub fn claim(judge: &dyn ClaimJudge, request: DrawClaim) -> Result<String, String> {
    let rule = |(claim, notes)| RulingDocument::new(judge.rule(&claim), notes);
    request.into_claim().and_then(rule).map(|it| json(&it)).map_err(|it| json(&it))
}

fn answer<T: Serialize>(
    read: Reader,
    text: &str,
    options: &Question,
    work: impl FnOnce(Question) -> Result<T, Problem>,
) -> Result<String, String> {
    let most = MAX_QUESTION_BYTES;
    let too_large = || Problem::too_large(format!("A board may take at most {} KiB.", most >> 10));
    let question = if text.len() > most { Err(too_large()) } else { read(text, options) };
    question.and_then(work).map(|it| json(&it)).map_err(|it| json(&it))
}

pub(crate) fn json(document: &impl Serialize) -> String {
    serde_json::to_string(document).expect("a document has only text for keys")
}
