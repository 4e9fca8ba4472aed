//! Chess problems and their solutions.

#[cfg(feature = "openapi")]
mod examples;
mod flaws;
mod notes;
#[cfg(feature = "openapi")]
mod request;
mod solution;
mod tree;

use checkmate_domain::solver::Unsolvable;
use checkmate_ports::inbound::solver::SolverError;
pub use flaws::{FlawDocument, OptionNames};
pub use notes::ProblemNotes;
#[cfg(feature = "openapi")]
pub use request::ChessProblemSchema;
pub use solution::{KeyDocument, SolutionDocument, SolutionResult};
pub use tree::BranchDocument;

use crate::problem::Problem;

impl From<SolverError> for Problem {
    fn from(error: SolverError) -> Self {
        match error {
            SolverError::Start(error) => error.into(),
            SolverError::TooLong(_) => Self::bad_field("seconds", error),
            SolverError::Unsolvable(Unsolvable::Variant(_)) => Self::bad_field("variant", error),
            SolverError::Unsolvable(_) => Self::malformed_request(error.to_string()),
        }
    }
}
