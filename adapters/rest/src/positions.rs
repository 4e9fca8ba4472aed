//! Positions and their legal moves.

use std::sync::Arc;

use checkmate_documents::position::{PositionDocument, PositionRequest};
use checkmate_ports::inbound::referee::Referee;
use poem_openapi::OpenApi;

use crate::Tag;
use crate::body::JsonBody;
use crate::json::Json;
use crate::refusal::Refusal;

/// `POST /positions`.
pub struct PositionsApi {
    referee: Arc<dyn Referee>,
}

impl PositionsApi {
    /// Builds the route.
    pub fn new(referee: Arc<dyn Referee>) -> Self {
        Self { referee }
    }
}

#[OpenApi(tag = "Tag::Positions")]
impl PositionsApi {
    /// Referee a position
    ///
    /// Plays `moves` from `fen`, and answers with the status, the legal moves and the draws that may
    /// be claimed. Nothing is stored. The moves may go on past an automatic draw, with a warning.
    /// A move that cannot be played is a 422 with its `index` and a `reason`.
    #[oai(path = "/positions", method = "post", operation_id = "referee_position")]
    async fn replay(
        &self,
        body: JsonBody<PositionRequest>,
    ) -> Result<Json<PositionDocument>, Refusal<400, 413, 422, 503>> {
        let JsonBody(request) = body;
        let moves = request.moves.as_deref().unwrap_or_default();
        Ok(Json((&self.referee.replay(request.start(), moves)?).into()))
    }
}
