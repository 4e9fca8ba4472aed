//! From a question to the solver's problem.

use std::time::Duration;

use checkmate_analysis::flaws::Intention;
use checkmate_documents::notes::{Notes, WarningDocument};
use checkmate_documents::problem::Problem;
use checkmate_domain::solver::{self, Goal, Stipulation};
use checkmate_ports::inbound::solver::ChessProblem;

use super::task::bad_length;
use super::{Question, Task, read_color};
use crate::lines::number;

impl Question {
    /// What the solver takes. A question that states no length is searched to `default_moves`, and
    /// without those it is refused.
    pub fn into_problem(
        self,
        default_moves: Option<u32>,
    ) -> Result<(ChessProblem, Notes), Problem> {
        let mut question = self.with_position()?;
        let task = question.task_mut().clone();
        let (stated, asked, time) =
            search(&task, default_moves).map_err(|problem| question.notes.blame(problem))?;
        let turn = question.turn.or_else(|| read_color(question.written_fen().nth(1)?));
        if let (Some(stated), Some(turn), []) = (stated, turn, &question.moves[..])
            && matches!(stated.goal, Goal::Helpmate | Goal::HalfHelpmate)
            && turn != stated.usual_turn()
        {
            let message = format!(
                "{turn} is given the move, so White is the side to be mated. Usually {} begins \
                 {stated}: give that side the turn, or leave the turn out.",
                !turn
            );
            question.notes.warnings.push(WarningDocument::new("unusual_turn", message));
        }
        let language = question.language;
        let intention = stated.map(|it| Intention {
            length: Some(it.moves),
            keys: task.keys,
            solutions: task.solutions,
            language,
        });
        let (start, notes) = question.into_start()?;
        Ok((ChessProblem { start, question: asked, intention, time }, notes))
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
    let asked = Stipulation::new(stated.map_or(Goal::Mate, |stated| stated.goal), moves);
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
