//! The mate solver and winnability.

use std::sync::Arc;

use checkmate_documents::analysis::{
    PuzzleSchema, StudyDocument, WinnabilityDocument, WinnabilityRequest, read_problem,
};
use checkmate_ports::inbound::analysis::SharedAnalyst;
use poem_openapi::OpenApi;

use crate::Tag;
use crate::body::{JsonBody, RawBody};
use crate::json::Json;
use crate::refusal::Refusal;

/// `POST /checkmate/solver` and `POST /positions/winnability`.
pub struct AnalysisApi {
    analyst: Arc<dyn SharedAnalyst>,
}

impl AnalysisApi {
    /// Builds the routes.
    pub fn new(analyst: Arc<dyn SharedAnalyst>) -> Self {
        Self { analyst }
    }
}

#[OpenApi(tag = "Tag::Analysis")]
impl AnalysisApi {
    /// Find a forced mate
    ///
    /// Proves the shortest mate within `max_moves` for the side to move, or that there is none, and
    /// lists every first move that forces one. White moves first if no turn is given. The search is
    /// exact: when time runs out it says `undecided`, or that the keys are incomplete.
    ///
    /// With `any` it proves one mate and stops, which reaches far longer ones. `stipulation` asks
    /// for a helpmate or a selfmate, and `tree` for the whole solution.
    #[oai(path = "/checkmate/solver", method = "post", operation_id = "solve_mate")]
    async fn solve(
        &self,
        body: RawBody<PuzzleSchema>,
    ) -> Result<Json<StudyDocument>, Refusal<400, 413, 422, 503>> {
        let (problem, warnings) = read_problem(&body.bytes)?;
        Ok(Json(StudyDocument::of(&self.analyst.study(problem).await?, warnings)))
    }

    /// Ask whether each side can still mate
    ///
    /// Looks for any series of legal moves, however poor, that ends in each side's mate. A position
    /// is dead if neither has one (article 5.2.2), and a side without one cannot win on time or by
    /// resignation (articles 6.9 and 5.1.2).
    #[oai(path = "/positions/winnability", method = "post", operation_id = "judge_winnability")]
    async fn winnability(
        &self,
        body: JsonBody<WinnabilityRequest>,
    ) -> Result<Json<WinnabilityDocument>, Refusal<400, 413, 422, 503>> {
        let (chances, warnings) = self.analyst.winnability(body.0.start()).await?;
        Ok(Json(WinnabilityDocument::new(chances, warnings)))
    }
}
