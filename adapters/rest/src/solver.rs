//! The mate solver.

use std::sync::Arc;

use checkmate_documents::solver::{ChessProblemSchema, SolutionDocument};
use checkmate_pool::Work;
use checkmate_ports::inbound::solver::Solver;
use checkmate_readers::GamePosition;
use poem_openapi::OpenApi;

use crate::access::Analyst;
use crate::codes::{BODY, ILLEGAL_MOVE, INVALID_BOARD, KEY};
use crate::json::Written;
use crate::reading::QuestionBody;
use crate::refusal::Refusal;
use crate::{Queue, Tag};

/// `POST /checkmate/solver`.
pub struct SolverApi {
    /// The use case.
    pub solver: Arc<dyn Solver>,
    /// Where a search waits for its turn, with which its time starts.
    pub queue: Queue,
}

#[OpenApi(tag = "Tag::Analysis")]
impl SolverApi {
    /// Find a forced mate
    ///
    /// Proves the shortest mate within `max_moves` for the side to move, or that there is none, and
    /// lists every first move that forces one. White moves first if no turn is given. The search is
    /// exact: when time runs out it says `undecided`, or that the keys are incomplete.
    ///
    /// With `any` it proves one mate and stops, which reaches far longer ones. `stipulation` asks
    /// for a helpmate, a selfmate or a stalemate, and `tree` for the whole solution. With a `stipulation`, `flaws`
    /// says how the problem falls short of it. With `twins`, the answer is the first twin's, and has the others.
    #[oai(path = "/checkmate/solver", method = "post", operation_id = "solve_mate")]
    async fn solve(
        &self,
        caller: Analyst,
        body: QuestionBody<ChessProblemSchema>,
    ) -> Result<Written<SolutionDocument>, Refusal<{ KEY | BODY | INVALID_BOARD | ILLEGAL_MOVE }>>
    {
        let (question, _loan) = body.read(GamePosition::Start)?;
        let twins = question.into_problems(None)?;
        for (problem, notes) in &twins {
            self.solver.check(problem).map_err(|error| notes.blame(error.into()))?;
        }
        let solver = Arc::clone(&self.solver);
        let answer = self.queue.run(&caller, Work::Analysis, move |is_cancelled| {
            Written::of(&SolutionDocument::of_twins(&*solver, twins, is_cancelled)?)
        });
        Ok(answer.await?)
    }
}
