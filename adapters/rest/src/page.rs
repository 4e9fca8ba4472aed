//! The web page, its assets and pictures of boards.

use poem_openapi::OpenApi;

use crate::Context;

/// The routes of this area.
pub struct PageApi {}

impl PageApi {
    /// Builds the routes.
    pub fn new(_context: &Context) -> Self {
        Self {}
    }
}

#[OpenApi]
impl PageApi {}
