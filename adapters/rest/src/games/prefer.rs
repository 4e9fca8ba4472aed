//! `Prefer: return=minimal` (RFC 7240): an answer whose size does not grow with the game.

use checkmate_documents::game::GameDocument;
use checkmate_ports::inbound::games::GameView;
use poem::http::HeaderValue;
use poem::{IntoResponse, Request, RequestBody, Response};
use poem_openapi::registry::{MetaHeader, MetaParamIn, MetaResponses, MetaSchemaRef, Registry};
use poem_openapi::types::Type;
use poem_openapi::{ApiExtractor, ApiExtractorType, ApiResponse, ExtractParamOptions};

use crate::json::Json;

const MINIMAL: &str = "return=minimal";
const APPLIED: &str = "preference-applied";

/// The `Prefer` header. A preference that is not known is ignored.
pub(super) struct Prefer {
    minimal: bool,
}

/// The answer to an action. A derived response would put its own status over a refusal's.
pub(super) struct GameAnswer(Response);

impl Prefer {
    pub(super) fn answer(&self, view: &GameView) -> GameAnswer {
        let game = if self.minimal { GameDocument::minimal(view) } else { view.into() };
        let mut response = Json(game).into_response();
        if self.minimal {
            response.headers_mut().insert(APPLIED, HeaderValue::from_static(MINIMAL));
        }
        GameAnswer(response)
    }
}

impl IntoResponse for GameAnswer {
    fn into_response(self) -> Response {
        self.0
    }
}

impl ApiResponse for GameAnswer {
    fn meta() -> MetaResponses {
        let mut meta = Json::<GameDocument>::meta();
        for response in &mut meta.responses {
            response.description =
                "The game. With `Prefer: return=minimal`, its `moves` has only the last.";
            response.headers.push(MetaHeader {
                name: APPLIED.to_owned(),
                description: Some(format!("`{MINIMAL}`, if the answer is.")),
                required: false,
                deprecated: false,
                schema: String::schema_ref(),
            });
        }
        meta
    }

    fn register(registry: &mut Registry) {
        GameDocument::register(registry);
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
