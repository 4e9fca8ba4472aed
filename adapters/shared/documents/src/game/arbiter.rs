//! What an arbiter sends and gets.

use checkmate_domain::Color;
use serde::{Deserialize, Serialize};

use crate::problem::Problem;

/// The result that the arbiter gives.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(
    feature = "openapi",
    derive(poem_openapi::Object),
    oai(example, deny_unknown_fields, skip_serializing_if_is_none)
)]
#[serde(deny_unknown_fields)]
pub struct AdjudicationRequest {
    /// `1-0`, `0-1` or `1/2-1/2`.
    pub result: String,
    /// Why, in one line of up to 200 characters. Watchers and the PGN show it.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub note: Option<String>,
    /// The game's version as last seen. With it, the request can be repeated safely.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub version: Option<u32>,
}

impl AdjudicationRequest {
    /// The side that wins, unless it is a draw.
    pub fn winner(&self) -> Result<Option<Color>, Problem> {
        let plain = self.result.replace(['–', '−', ':'], "-").replace('½', "1/2").replace(' ', "");
        match plain.as_str() {
            "1-0" => Ok(Some(Color::White)),
            "0-1" => Ok(Some(Color::Black)),
            "1/2-1/2" => Ok(None),
            _ => Err(Problem::malformed_request("`result` is `1-0`, `0-1` or `1/2-1/2`.")),
        }
    }
}

/// A seat's new token. It has no `Debug`, since it must reach no log.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "NewToken", example))]
pub struct TokenDocument {
    /// Keep it: it is given only once.
    pub token: String,
}

impl From<String> for TokenDocument {
    fn from(token: String) -> Self {
        Self { token }
    }
}
