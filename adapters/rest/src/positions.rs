//! Positions and their legal moves.

use poem_openapi::OpenApi;

use crate::Context;

/// The routes of this area.
pub struct PositionsApi {}

impl PositionsApi {
    /// Builds the routes.
    pub fn new(_context: &Context) -> Self {
        Self {}
    }
}

#[OpenApi]
impl PositionsApi {}
