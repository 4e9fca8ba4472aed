//! The page's files, embedded in the binary.

use std::sync::LazyLock;

use checkmate_diagrams::PIECES;
use poem::endpoint::EmbeddedFileEndpoint;
use poem::http::{StatusCode, header};
use poem::{Endpoint, IntoResponse, Request, Response};
use poem_openapi::ApiResponse;
use rust_embed::Embed;
use sha2::{Digest, Sha256};

use crate::openapi::{Responses, responses};
use crate::response::typed;

/// Only the server's own files load, nothing inline runs, and no string can become markup.
/// `default-src` is not `'none'` because browsers differ on which directive governs `<use href>`.
const POLICY: &str = "default-src 'self'; object-src 'none'; frame-src 'none'; worker-src 'none'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

/// What is served under `/assets/`.
#[derive(Embed)]
#[folder = "../web/assets"]
struct Assets;

/// The page has its artwork in it, so that it can draw a piece while the server is away.
static INDEX: LazyLock<String> = LazyLock::new(|| {
    let artwork = [PIECES, include_str!("../../../web/assets/icons.svg")].concat();
    include_str!("../../../web/index.html")
        .replace("<!-- artwork -->", &artwork)
        .replace("<!-- archive -->", include_str!("../../../web/archive.html"))
});

/// One of the page's files, or word that the browser's copy is current.
pub(super) struct File(Response);

impl File {
    pub(super) fn index(request: &Request) -> Self {
        Self::text(&INDEX, "text/html; charset=utf-8", request)
    }

    pub(super) async fn asset(name: &str, request: &Request) -> poem::Result<Self> {
        if name == "pieces.svg" {
            return Ok(Self::text(PIECES, "image/svg+xml", request));
        }
        let file = EmbeddedFileEndpoint::<Assets>::new(name).call(Request::default()).await?;
        let hash = file.header(header::ETAG).unwrap_or_default().to_owned();
        Ok(Self::new(file, &hash, request))
    }

    fn text(text: &'static str, content_type: &'static str, request: &Request) -> Self {
        Self::new(typed(text, content_type), &hex::encode(Sha256::digest(text)), request)
    }

    /// Poem's own `ETag` lacks its quotes, and does not survive the `W/` of a proxy that compresses.
    fn new(file: Response, hash: &str, request: &Request) -> Self {
        let tag = format!("\"{hash}\"");
        let is_current = request.header(header::IF_NONE_MATCH).is_some_and(|it| it.contains(&tag));
        let mut file = if is_current { StatusCode::NOT_MODIFIED.into() } else { file };
        for (name, value) in [
            // Checked at every use, so that modules of two releases never meet in one page.
            (header::CACHE_CONTROL, "no-cache"),
            (header::ETAG, &tag),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            // Under `no-referrer`, a browser may give the page's own posts the origin `null`.
            (header::REFERRER_POLICY, "same-origin"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ] {
            file.headers_mut().insert(name, value.parse().expect("each value is plain ASCII"));
        }
        Self(file)
    }
}

impl IntoResponse for File {
    fn into_response(self) -> Response {
        self.0
    }
}

/// The page's files are no part of the API, so there is nothing to describe.
impl ApiResponse for File {
    responses!(Responses::none());
}
