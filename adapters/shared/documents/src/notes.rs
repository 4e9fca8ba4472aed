//! What goes with a question from its reader to its answer.

use crate::problem::Problem;
use crate::verdict::WarningDocument;

/// What an answer repeats of its question, or says about how it was read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// The question's own name.
    pub id: Option<String>,
    /// What was assumed, or was odd.
    pub warnings: Vec<WarningDocument>,
    /// The position, if the detector's board cannot hold its castling rights.
    pub fen: Option<String>,
}

impl Notes {
    /// `problem` with the question's id.
    pub fn blame(&self, mut problem: Problem) -> Problem {
        problem.id.clone_from(&self.id);
        problem
    }
}
