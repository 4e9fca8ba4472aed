//! The page's files, embedded in the binary.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{LazyLock, OnceLock};

use checkmate_documents::diagram;
use poem::http::{StatusCode, header};
use poem::{IntoResponse, Request, Response};
use poem_openapi::ApiResponse;
use poem_openapi::registry::{MetaResponses, Registry};

/// Only the server's own files load, nothing inline runs, and no string can become markup.
/// `default-src` is not `'none'` because browsers differ on which directive governs `<use href>`.
const POLICY: &str = "default-src 'self'; object-src 'none'; frame-src 'none'; worker-src 'none'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

macro_rules! embed {
    ($($name:literal)*) => {
        &[("pieces.svg", diagram::PIECES), $(($name, include_str!(concat!("../../web/", $name)))),*]
    };
}

/// The page has its artwork in it, so that it can draw a piece while the server is away.
static INDEX: LazyLock<String> = LazyLock::new(|| {
    let artwork = [diagram::PIECES, include_str!("../../web/icons.svg")].concat();
    include_str!("../../web/index.html")
        .replace("<!-- artwork -->", &artwork)
        .replace("<!-- archive -->", include_str!("../../web/archive.html"))
});

/// What is served under `/assets/`, by name.
const ASSETS: &[(&str, &str)] = embed! {
    "css/archive.css"
    "css/base.css"
    "css/board.css"
    "css/controls.css"
    "css/games.css"
    "css/judge.css"
    "css/play.css"
    "css/small.css"
    "css/statistics.css"
    "css/variants.css"
    "favicon.svg"
    "icons.svg"
    "js/address.js"
    "js/api.js"
    "js/archive/about.js"
    "js/archive/analysis.js"
    "js/archive/annotations.js"
    "js/archive/archive.js"
    "js/archive/arrivals.js"
    "js/archive/attempt.js"
    "js/archive/display.js"
    "js/archive/example.js"
    "js/archive/kept.js"
    "js/archive/list.js"
    "js/archive/movetext.js"
    "js/archive/opener.js"
    "js/archive/puzzle.js"
    "js/archive/referee.js"
    "js/archive/replay.js"
    "js/archive/selection.js"
    "js/archive/tree.js"
    "js/archive/view.js"
    "js/board/board.js"
    "js/board/drag.js"
    "js/board/geometry.js"
    "js/board/marks.js"
    "js/board/thumbnail.js"
    "js/chess.js"
    "js/controls.js"
    "js/dom.js"
    "js/games/card.js"
    "js/games/list.js"
    "js/games/listing.js"
    "js/games/view.js"
    "js/http.js"
    "js/judge/editor.js"
    "js/judge/examples.js"
    "js/judge/reading.js"
    "js/judge/search.js"
    "js/judge/setup.js"
    "js/judge/solution.js"
    "js/judge/sources.js"
    "js/judge/steps.js"
    "js/judge/tree.js"
    "js/judge/verdict.js"
    "js/judge/view.js"
    "js/key.js"
    "js/main.js"
    "js/notices.js"
    "js/pasted.js"
    "js/play/arbiter.js"
    "js/play/buttons.js"
    "js/play/engines.js"
    "js/play/highlights.js"
    "js/play/invitation.js"
    "js/play/lobby.js"
    "js/play/mover.js"
    "js/play/moves.js"
    "js/play/offers.js"
    "js/play/players.js"
    "js/play/pockets.js"
    "js/play/saved.js"
    "js/play/seats.js"
    "js/play/send.js"
    "js/play/standing.js"
    "js/play/table.js"
    "js/play/tags.js"
    "js/play/tokens.js"
    "js/play/view.js"
    "js/play/watch.js"
    "js/request.js"
    "js/statistics/charts.js"
    "js/statistics/days.js"
    "js/statistics/periods.js"
    "js/statistics/plot.js"
    "js/statistics/range.js"
    "js/statistics/timeline.js"
    "js/statistics/view.js"
    "js/storage.js"
    "js/theme.js"
    "js/variants.js"
    "js/wording.js"
};

/// One of the page's files, or word that the browser's copy is current.
pub(super) struct File(Response);

impl File {
    pub(super) fn index(request: &Request) -> Self {
        Self::new("index.html", &INDEX, request)
    }

    pub(super) fn asset(name: &str, request: &Request) -> Option<Self> {
        let (_, text) = ASSETS.iter().find(|(known, _)| *known == name)?;
        Some(Self::new(name, text, request))
    }

    fn new(name: &str, text: &'static str, request: &Request) -> Self {
        // Checked at every use, so that modules of two releases never meet in one page.
        let response = Response::builder()
            .header(header::CACHE_CONTROL, "no-cache")
            .header(header::ETAG, entity_tag())
            .header(header::CONTENT_SECURITY_POLICY, POLICY)
            .header(header::REFERRER_POLICY, "no-referrer")
            .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff");
        // A proxy that compresses may have put `W/` before the tag.
        let known = request.header(header::IF_NONE_MATCH).unwrap_or_default();
        Self(if known.contains(entity_tag()) {
            response.status(StatusCode::NOT_MODIFIED).finish()
        } else {
            response.content_type(content_type(name)).body(text)
        })
    }
}

impl IntoResponse for File {
    fn into_response(self) -> Response {
        self.0
    }
}

/// The page's files are no part of the API, so there is nothing to describe.
impl ApiResponse for File {
    fn meta() -> MetaResponses {
        MetaResponses { responses: Vec::new() }
    }

    fn register(_: &mut Registry) {}
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    }
}

/// Changes with any file, and is the same on every server that runs this binary.
fn entity_tag() -> &'static str {
    static TAG: OnceLock<String> = OnceLock::new();
    TAG.get_or_init(|| {
        let mut hasher = DefaultHasher::new();
        (POLICY, &*INDEX, ASSETS).hash(&mut hasher);
        format!("\"{:016x}\"", hasher.finish())
    })
}

#[cfg(test)]
mod tests {
    use std::path::{Path, PathBuf};

    use super::*;

    fn files_in(folder: &Path) -> Vec<PathBuf> {
        let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
    }

    #[test]
    fn every_script_style_and_picture_is_embedded() {
        let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
        let mut files = files_in(&web);
        files.retain(|path| {
            path.extension().is_some_and(|end| end == "js" || end == "css" || end == "svg")
        });
        files.sort();
        let mut embedded: Vec<_> = ASSETS[1..].iter().map(|(name, _)| web.join(name)).collect();
        embedded.sort();
        assert_eq!(embedded, files);
    }
}
