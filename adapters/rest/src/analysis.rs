//! The mate solver and winnability.

use poem_openapi::OpenApi;

use crate::Context;

/// The routes of this area.
pub struct AnalysisApi {}

impl AnalysisApi {
    /// Builds the routes.
    pub fn new(_context: &Context) -> Self {
        Self {}
    }
}

#[OpenApi]
impl AnalysisApi {}
