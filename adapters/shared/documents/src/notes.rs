//! What goes with a question from its reader to its answer.

use checkmate_domain::Warning;
use checkmate_ports::inbound::mending::Objection;
use serde::Serialize;

use crate::problem::Problem;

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

/// Something odd that did not prevent an answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Warning"))]
pub struct WarningDocument {
    /// A stable name, such as `pawn_on_back_rank`. New ones may appear.
    pub code: String,
    /// The warning, in words.
    pub message: String,
}

impl WarningDocument {
    /// A warning with a stable `code`.
    pub fn new(code: impl Into<String>, message: impl Into<String>) -> Self {
        Self { code: code.into(), message: message.into() }
    }
}

impl From<Warning> for WarningDocument {
    fn from(warning: Warning) -> Self {
        Self::new(warning.code(), warning.to_string())
    }
}

impl From<Objection> for WarningDocument {
    fn from(objection: Objection) -> Self {
        Self::new(objection.code(), objection.to_string())
    }
}
