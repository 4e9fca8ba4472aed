//! Puzzles and their solutions, and whether each side can still mate.

#[cfg(feature = "openapi")]
mod examples;
mod released;
mod request;
mod solution;
mod tree;
mod winnability;

use checkmate_domain::solver::Unsolvable;
use checkmate_ports::inbound::analysis::AnalysisError;
#[allow(deprecated)]
pub use released::{SolutionDocument, SolutionResult};
#[cfg(feature = "openapi")]
pub use request::PuzzleSchema;
pub use request::{pose, read_problem, read_puzzle, search_time, starting_position};
pub use solution::{KeyDocument, StudyDocument, StudyResult};
pub use tree::BranchDocument;
pub use winnability::{MatingChanceDocument, WinnabilityDocument, WinnabilityRequest};

use crate::problem::Problem;

impl From<AnalysisError> for Problem {
    fn from(error: AnalysisError) -> Self {
        match error {
            AnalysisError::Start(error) => error.into(),
            AnalysisError::TooLong { .. } => request::bad_field("seconds", error),
            AnalysisError::Unsolvable(Unsolvable::Variant(_)) => {
                request::bad_field("variant", error)
            }
            AnalysisError::Unsolvable(_) | AnalysisError::PuzzlesOnly => {
                Self::malformed_request(error.to_string())
            }
            AnalysisError::AtCapacity => Self::at_capacity(error.to_string()),
            _ => Self::internal_error(error.to_string()),
        }
    }
}
