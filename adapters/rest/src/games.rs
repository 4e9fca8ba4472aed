//! Hosted games.

use poem_openapi::OpenApi;

use crate::Context;

/// The routes of this area.
pub struct GamesApi {}

impl GamesApi {
    /// Builds the routes.
    pub fn new(_context: &Context) -> Self {
        Self {}
    }
}

#[OpenApi]
impl GamesApi {}
