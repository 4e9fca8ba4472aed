//! `Prefer: return=minimal` (RFC 7240): an answer whose size does not grow with the game.

use checkmate_documents::game::GameDocument;
use checkmate_ports::inbound::games::GameView;
use poem::http::HeaderValue;
use poem::{IntoResponse, Request, RequestBody, Response};
use poem_openapi::param::Header;
use poem_openapi::{ApiExtractor, ApiResponse, ExtractParamOptions};

use crate::json::Json;
use crate::openapi::{Content, Responses, described_as, responses};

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
    responses!(
        Responses::one(
            200,
            "The game. With `Prefer: return=minimal`, its `moves` has only the last.",
            Some(Content::json::<GameDocument>()),
        )
        .header::<Option<String>>(APPLIED, "`return=minimal`, if the answer is.")
    );
}

impl<'a> ApiExtractor<'a> for Prefer {
    described_as!(Header<Option<String>>);

    async fn from_request(
        request: &'a Request,
        _: &mut RequestBody,
        _: ExtractParamOptions<Option<String>>,
    ) -> poem::Result<Self> {
        let headers = request.headers().get_all("prefer").iter();
        let mut preferences = headers.flat_map(|it| it.to_str().unwrap_or("").split([',', ';']));
        let is_minimal = |text: &str| text.replace([' ', '"'], "").eq_ignore_ascii_case(MINIMAL);
        Ok(Self { minimal: preferences.any(is_minimal) })
    }
}
