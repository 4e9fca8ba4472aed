//! Which other sites' pages may read our answers.
//!
//! Poem's middleware refuses every request from an unlisted origin, our own page's included.
//! Here an unlisted origin only goes without the headers, and its browser does the refusing.

use poem::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header};
use poem::{Request, Response};

/// A site that may call the API from a browser, such as `https://example.org`, or `*` for any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin(String);

/// Text that is not an [`Origin`].
#[derive(Debug, thiserror::Error)]
#[error(
    "{0:?} is not an origin: write a scheme and a host, as in \"https://example.org\", or \"*\""
)]
pub struct OriginError(String);

impl std::str::FromStr for Origin {
    type Err = OriginError;

    fn from_str(text: &str) -> Result<Self, OriginError> {
        let origin = text.trim().trim_end_matches('/').to_ascii_lowercase();
        let is_site = |uri: Uri| {
            uri.scheme().is_some() && uri.path_and_query().is_none_or(|path| path == "/")
        };
        if origin != "*" && (origin.contains('*') || !origin.parse().is_ok_and(is_site)) {
            return Err(OriginError(text.to_owned()));
        }
        // Browsers leave the scheme's usual port out.
        let usual_port = if origin.starts_with("https:") { ":443" } else { ":80" };
        Ok(Self(origin.strip_suffix(usual_port).unwrap_or(&origin).to_owned()))
    }
}

pub(crate) struct Cors(pub Vec<Origin>);

impl Cors {
    /// The request's origin, if it is listed.
    pub(crate) fn allowed(&self, request: &Request) -> Option<HeaderValue> {
        let origin = || request.headers().get(header::ORIGIN);
        let matches = |Origin(listed): &Origin| {
            listed == "*" || origin().is_some_and(|origin| origin == listed.as_str())
        };
        self.0.iter().any(matches).then(origin)?.cloned()
    }

    /// The answer to `request`, if it is a browser asking for permission.
    pub(crate) fn preflight(request: &Request) -> Option<Response> {
        let asks = request.method() == Method::OPTIONS
            && request.headers().contains_key(header::ACCESS_CONTROL_REQUEST_METHOD);
        asks.then(|| {
            Response::builder()
                .status(StatusCode::NO_CONTENT)
                .header(header::ACCESS_CONTROL_ALLOW_METHODS, "DELETE, GET, POST")
                .header(
                    header::ACCESS_CONTROL_ALLOW_HEADERS,
                    "Authorization, Content-Type, Last-Event-ID, Prefer, X-API-Key, X-Request-Id",
                )
                .header(header::ACCESS_CONTROL_MAX_AGE, "3600")
                .finish()
        })
    }

    /// Adds the headers for `origin`, as [`allowed`](Self::allowed) gave it.
    pub(crate) fn grant(&self, origin: Option<HeaderValue>, headers: &mut HeaderMap) {
        if !self.0.is_empty() {
            headers.append(header::VARY, HeaderValue::from_static("Origin"));
        }
        if let Some(origin) = origin {
            let exposed = "Location, Preference-Applied, Retry-After, Statistics, X-Request-Id";
            headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
            headers
                .insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue::from_static(exposed));
        }
    }
}
