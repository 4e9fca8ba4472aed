//! What goes with a chess problem from its reader to its solution.

use crate::notes::Notes;
use crate::problem::Problem;

/// What a solution repeats of its problem, and how it is to be written.
#[derive(Clone, Debug, Default)]
pub struct ProblemNotes {
    /// What goes with any question.
    pub notes: Notes,
    /// Its label, if it is one of several twins.
    pub twin: Option<String>,
    /// Whether its moves are to have `S` for the knight.
    pub has_springer: bool,
}

impl ProblemNotes {
    /// `problem` with the question's id, and its twin's label.
    pub fn blame(&self, problem: Problem) -> Problem {
        let mut problem = self.notes.blame(problem);
        if let Some(twin) = &self.twin {
            problem.detail.insert_str(0, &format!("Twin {twin}: "));
        }
        problem
    }
}
