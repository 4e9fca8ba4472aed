//! The name of an opening.

use checkmate_analysis::opening::Opening;
use serde::Serialize;

/// An opening, as Lichess names it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Opening"))]
pub struct OpeningDocument {
    /// Its ECO code, such as `B90`.
    pub eco: String,
    /// Its English name, such as `Sicilian Defense: Najdorf Variation`.
    pub name: String,
}

impl From<Opening> for OpeningDocument {
    fn from(Opening { eco, name }: Opening) -> Self {
        Self { eco: eco.to_owned(), name: name.to_owned() }
    }
}
