//! Which other sites' pages may call the API.
//!
//! Poem's middleware refuses every request from an unlisted origin, our own page's included.
//! Here a read from an unlisted origin only goes without the headers, and its browser does the
//! refusing. A browser sends a POST or opens a WebSocket without asking, so we refuse those.

use checkmate_documents::problem::Problem;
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
        Ok(Self(origin.strip_suffix(usual_port(&origin)).unwrap_or(&origin).to_owned()))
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

    /// Refuses a request that could change something, if an unlisted site's page has sent it.
    pub(crate) fn check(&self, request: &Request) -> Result<(), Problem> {
        let headers = request.headers();
        let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
        let only_reads = request.method().is_safe() && !headers.contains_key(header::UPGRADE);
        if only_reads || is_own(origin, headers) || self.allowed(request).is_some() {
            return Ok(());
        }
        let origin = String::from_utf8_lossy(&origin.as_bytes()[..origin.len().min(300)]);
        Err(Problem::foreign_origin(format!(
            "A page of {origin:?} may not call this server. Add that site to `cors_origins` under \
             `[http]` in the server's settings. If it is the server's own page, have the proxy pass \
             the `Host` header on unchanged."
        )))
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
                    "Authorization, Content-Type, Idempotency-Key, Last-Event-ID, Prefer, \
                     traceparent, tracestate, X-API-Key, X-Request-Id",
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

/// Whether the page came from this server. The scheme is not compared, since a proxy may add TLS.
fn is_own(origin: &HeaderValue, headers: &HeaderMap) -> bool {
    let is_host = || {
        let (scheme, site) = origin.to_str().ok()?.split_once("://")?;
        let host = headers.get(header::HOST)?.to_str().ok()?;
        let short = host.strip_suffix(usual_port(scheme)).unwrap_or(host);
        Some(site.eq_ignore_ascii_case(short) || site.eq_ignore_ascii_case(host))
    };
    // The browser's own word, which no page can set, holds where a proxy has rewritten `Host`.
    is_host() == Some(true) || headers.get("sec-fetch-site").is_some_and(|it| it == "same-origin")
}

/// Browsers leave it out of an origin.
fn usual_port(scheme: &str) -> &'static str {
    if scheme.starts_with("https") { ":443" } else { ":80" }
}
