//! `Prefer: return=minimal` (RFC 7240): an answer whose size does not grow with the game.

use checkmate_documents::game::GameDocument;
use checkmate_ports::inbound::games::GameView;
use poem::{Request, RequestBody};
use poem_openapi::registry::{MetaParamIn, MetaSchemaRef};
use poem_openapi::types::Type;
use poem_openapi::{ApiExtractor, ApiExtractorType, ApiResponse, ExtractParamOptions};

use crate::json::Json;

const MINIMAL: &str = "return=minimal";

/// The `Prefer` header. A preference that is not known is ignored.
pub(super) struct Prefer {
    minimal: bool,
}

#[derive(ApiResponse)]
pub(super) enum GameAnswer {
    /// The game. With `Prefer: return=minimal`, its `moves` has only the last.
    #[oai(status = 200)]
    Game(
        Json<GameDocument>,
        /// `return=minimal`, if the answer is.
        #[oai(header = "Preference-Applied")]
        Option<String>,
    ),
}

impl Prefer {
    pub(super) fn answer(&self, view: &GameView) -> GameAnswer {
        let game = if self.minimal { GameDocument::minimal(view) } else { view.into() };
        GameAnswer::Game(Json(game), self.minimal.then(|| MINIMAL.to_owned()))
    }
}

impl<'a> ApiExtractor<'a> for Prefer {
    const TYPES: &'static [ApiExtractorType] = &[ApiExtractorType::Parameter];
    type ParamType = ();
    type ParamRawType = ();

    fn param_in() -> Option<MetaParamIn> {
        Some(MetaParamIn::Header)
    }

    fn param_schema_ref() -> Option<MetaSchemaRef> {
        Some(String::schema_ref())
    }

    async fn from_request(
        request: &'a Request,
        _: &mut RequestBody,
        _: ExtractParamOptions<()>,
    ) -> poem::Result<Self> {
        let headers = request.headers().get_all("prefer").iter();
        let mut preferences = headers.flat_map(|it| it.to_str().unwrap_or("").split([',', ';']));
        let is_minimal = |text: &str| text.replace([' ', '"'], "").eq_ignore_ascii_case(MINIMAL);
        Ok(Self { minimal: preferences.any(is_minimal) })
    }
}
