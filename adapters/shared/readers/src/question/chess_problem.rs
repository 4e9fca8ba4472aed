//! From a question to the solver's problem.

use std::num::NonZeroU32;
use std::time::Duration;

use checkmate_analysis::flaws::Intention;
use checkmate_documents::notes::WarningDocument;
use checkmate_documents::problem::Problem;
use checkmate_documents::solver::ProblemNotes;
use checkmate_domain::solver::{self, Goal, Stipulation};
use checkmate_ports::inbound::solver::ChessProblem;

use super::task::bad_length;
use super::{FenField, Question, Task, read_color};
use crate::lines::number;

impl Question {
    /// The problem of each twin, or of the question alone. They share its time.
    pub fn into_problems(
        self,
        default_moves: Option<u32>,
    ) -> Result<Vec<(ChessProblem, ProblemNotes)>, Problem> {
        let twins = self.into_twins();
        let shared_by = NonZeroU32::new(twins.len() as u32).unwrap_or(NonZeroU32::MIN);
        let problem = |twin: Result<Self, Problem>| {
            let (problem, notes) = twin?.into_problem(default_moves)?;
            Ok((ChessProblem { shared_by, ..problem }, notes))
        };
        twins.into_iter().map(problem).collect()
    }

    /// What the solver takes. A question that states no length is searched to `default_moves`, and
    /// without those it is refused.
    pub fn into_problem(
        self,
        default_moves: Option<u32>,
    ) -> Result<(ChessProblem, ProblemNotes), Problem> {
        let mut question = self.with_position()?;
        let task = question.task_mut().clone();
        let has_springer = task.knight.as_ref().is_some_and(|it| it.eq_ignore_ascii_case("S"));
        let first_notes =
            ProblemNotes { notes: question.notes.clone(), twin: task.twin.clone(), has_springer };
        let (stated, asked, time) =
            search(&task, default_moves).map_err(|problem| first_notes.blame(problem))?;
        let turn = question.turn.or_else(|| read_color(question.written_fen().nth(1)?));
        if let (Some(stated), Some(turn), []) = (stated, turn, &question.moves[..])
            && stated.is_helped()
            && turn != stated.usual_turn()
        {
            let message = format!(
                "{turn} is given the move, so White is the side to be mated. Usually {} begins \
                 {stated}: give that side the turn, or leave the turn out.",
                !turn
            );
            question.notes.warnings.push(WarningDocument::new("unusual_turn", message));
        }
        let (language, assumes_castling) = (question.language, !question.says(FenField::Castling));
        let intention = stated.map(|it| Intention {
            length: Some(it.moves),
            solutions: task.intended_solutions(),
            keys: task.keys,
            must_be_reachable: false,
            assumes_castling,
            language,
        });
        let (start, notes) = question.into_start().map_err(|problem| first_notes.blame(problem))?;
        let problem =
            ChessProblem { start, question: asked, intention, time, shared_by: NonZeroU32::MIN };
        Ok((problem, ProblemNotes { notes, ..first_notes }))
    }
}

/// What is stated, what is to be searched for, and for how long.
fn search(
    task: &Task,
    default_moves: Option<u32>,
) -> Result<(Option<Stipulation>, solver::Question, Option<Duration>), Problem> {
    let stated = task.stipulation()?;
    let moves = task.max_moves()?.or(stated.map(|stated| stated.moves)).or(default_moves);
    let moves = moves.ok_or_else(bad_length)?;
    let asked = stated.map_or(Stipulation::new(Goal::Mate, moves), |stated| stated.within(moves));
    let ask = if flag("any", &task.any)? { solver::Question::any } else { solver::Question::exact };
    let question = ask(asked).map_err(|limit| {
        let key = if task.max_moves.is_some() { "max_moves" } else { "stipulation" };
        Problem::bad_field(key, format!("it asks for {asked}, but {limit}"))
    })?;
    let time = task.seconds.as_deref().map(search_time).transpose();
    let time = time.map_err(|cause| Problem::bad_field("seconds", cause))?;
    Ok((stated, question.with_tree(flag("tree", &task.tree)?), time))
}

fn flag(key: &str, text: &Option<String>) -> Result<bool, Problem> {
    let read = text.as_deref().map_or(Ok(false), str::parse);
    read.map_err(|_| Problem::bad_field(key, "give true or false"))
}

/// A number of seconds as a time to search for.
pub fn search_time(seconds: &str) -> Result<Duration, &'static str> {
    let seconds = number(seconds).filter(|&seconds| seconds > 0.0);
    // The upper bound keeps a deadline from overflowing the clock.
    seconds.map(|it| Duration::from_secs_f64(it.min(1e9))).ok_or("give a number of seconds above 0")
}
