//! What happens round every request: its id, its caller, its site, errors as problems, metrics and the log.

use std::num::NonZeroU32;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Instant;

use checkmate_documents::problem::Problem;
use futures_util::FutureExt;
use poem::endpoint::{BoxEndpoint, DynEndpoint};
use poem::error::WebSocketError;
use poem::http::{HeaderName, HeaderValue, Method, StatusCode, Uri, header};
use poem::{PathPattern, Request, Response};
use poem_openapi::error::ParsePathError;

use crate::access::{self, Access};
use crate::body::BodyDeadline;
use crate::cors::Cors;
use crate::hosts::Hosts;
use crate::log::{self, shorten};
use crate::memory::{Loan, Purpose};
use crate::metrics::Traffic;
use crate::routes::{Routes, documented_path};
use crate::{Apis, Context, Settings, detector, refusal};

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const NO_STORE: HeaderValue = HeaderValue::from_static("no-store");
const LONGEST_REQUEST_ID: usize = 64;

pub(crate) struct RequestHandler {
    router: BoxEndpoint<'static>,
    /// With its path's index. Finding it through the router's layers costs more than judging a board.
    detector: (Arc<BoxEndpoint<'static>>, usize),
    /// Each path pattern with its methods, sorted.
    paths: Vec<(String, String)>,
    /// One for each path, then one for requests that match none.
    traffic: Arc<[Traffic]>,
    access: Access,
    hosts: Hosts,
    cors: Cors,
    body_deadline: BodyDeadline,
    log_every_request: bool,
}

impl RequestHandler {
    pub(crate) fn new(apis: Apis, hosts: Hosts, settings: &Settings, context: &Context) -> Self {
        let mut routes = Routes::new(apis);
        let paths = routes.paths();
        let labels =
            paths.iter().map(|(path, _)| documented_path(path)).chain(["unmatched".to_owned()]);
        let index = paths.iter().take_while(|(path, _)| path != detector::PATH).count();
        Self {
            detector: (routes.share(Method::POST, detector::PATH), index),
            traffic: context.metrics.traffic(labels),
            access: context.access.clone(),
            router: routes.into_router(),
            paths,
            hosts,
            cors: Cors(settings.cors_origins.clone()),
            body_deadline: BodyDeadline(settings.body_deadline),
            log_every_request: settings.log_every_request,
        }
    }

    pub(crate) async fn answer(&self, mut request: Request) -> Response {
        let started = Instant::now();
        let id = request_id(&request);
        let (method, uri) = (request.method().clone(), request.uri().clone());
        let origin = self.cors.allowed(&request);
        let is_detector =
            method == Method::POST && uri.path() == detector::PATH && uri.query().is_none();
        let (peer, caller) = (access::peer(&request), self.access.identify(&request, is_detector));

        let (mut response, route) = match self.answer_unrouted(&request, origin.is_some()) {
            Some(response) => (response, None),
            None => {
                request.set_data(self.body_deadline);
                caller.iter().for_each(|caller| request.set_data(caller.clone()));
                self.route(request, &method, &uri, is_detector).await
            }
        };

        let latency = started.elapsed();
        let status = response.status().as_u16();
        // These have met no route's guard.
        if let Some(caller) = caller.as_ref().filter(|_| route.is_none() || status == 405) {
            caller.pace(NonZeroU32::MIN).await;
        }
        self.traffic[route.unwrap_or(self.paths.len())].observe(status, latency);
        if status >= 400 || self.log_every_request {
            let client = caller.map_or_else(|| self.access.client_at(peer), |caller| caller.client);
            log::request(&id, client, (&method, &uri), &response, latency);
        }
        // Private unless a route says otherwise. No cache keeps a verdict, so that is spared the cost.
        if route != Some(self.detector.1) {
            response.headers_mut().entry(header::CACHE_CONTROL).or_insert(NO_STORE);
        }
        self.cors.grant(origin, response.headers_mut());
        response.headers_mut().insert(REQUEST_ID, id);
        response
    }

    /// The refusal of a stranger's site, or the permission that a listed one has asked for.
    fn answer_unrouted(&self, request: &Request, is_listed: bool) -> Option<Response> {
        let host = self.hosts.check(request, || self.access.is_behind_proxy());
        match host.and_then(|()| self.cors.check(request)) {
            Err(problem) => Some(refusal::response(problem)),
            Ok(()) if is_listed => Cors::preflight(request),
            Ok(()) => None,
        }
    }

    /// The response, and the index of the path that gave it.
    async fn route(
        &self,
        request: Request,
        method: &Method,
        uri: &Uri,
        is_detector: bool,
    ) -> (Response, Option<usize>) {
        let (endpoint, known) = match is_detector {
            true => (&*self.detector.0, Some(self.detector.1)),
            false => (&self.router, None),
        };
        let _parameters = match uri.query().map(room_for_parameters).transpose() {
            Ok(loan) => loan,
            Err(problem) => return (refusal::response(problem), None),
        };
        let outcome =
            AssertUnwindSafe(DynEndpoint::call(&**endpoint, request)).catch_unwind().await;
        let error = match outcome {
            Ok(Ok(response)) => {
                let route = known.or_else(|| self.index_of(response.data()));
                return (response, route);
            }
            Ok(Err(error)) => error,
            Err(_) => refusal::error(refusal::bug()),
        };
        let route = known.or_else(|| self.index_of(error.data()));
        let methods = route.map_or("", |route| &self.paths[route].1);
        (explain(error, method, uri.path(), methods), route)
    }

    fn index_of(&self, pattern: Option<&PathPattern>) -> Option<usize> {
        let pattern = &*pattern?.0;
        self.paths.binary_search_by(|(path, _)| path.as_str().cmp(pattern)).ok()
    }
}

/// The router copies a query into a list, in which even an empty parameter takes 48 bytes.
fn room_for_parameters(query: &str) -> Result<Loan, Problem> {
    Loan::of(2 * query.len() + 96 * query.matches('&').count(), Purpose::Request)
}

/// Turns the errors of Poem's router and extractors into problems. Ours are problems already.
fn explain(error: poem::Error, method: &Method, path: &str, methods: &str) -> Response {
    if error.is_from_response() {
        return error.into_response();
    }
    let path = shorten(path);
    let status = if error.is::<ParsePathError>() { StatusCode::NOT_FOUND } else { error.status() };
    let mut response = refusal::response(match status {
        StatusCode::NOT_FOUND => Problem::not_found(format!(
            "There is nothing at {path}. The routes are listed at /docs."
        )),
        StatusCode::METHOD_NOT_ALLOWED => {
            let method = shorten(method.as_str());
            Problem::method_not_allowed(format!("{path} takes {methods}, not {method}."))
        }
        StatusCode::UNAUTHORIZED => {
            Problem::missing_token("Send a player's token as `Authorization: Bearer TOKEN`.")
        }
        _ if error.is::<WebSocketError>() => Problem::malformed_request(format!(
            "{path} is a WebSocket: open it with ws:// or wss://."
        )),
        _ if status.is_client_error() => Problem::malformed_request(shorten(&error.to_string())),
        _ => Problem::internal_error(error.to_string()),
    });
    if let (StatusCode::METHOD_NOT_ALLOWED, Ok(methods)) = (status, methods.parse()) {
        response.headers_mut().insert(header::ALLOW, methods);
    }
    response
}

/// The id that a proxy gave the request, if it is safe to log, or else a new one.
fn request_id(request: &Request) -> HeaderValue {
    let is_plain = |id: &&HeaderValue| {
        (1..=LONGEST_REQUEST_ID).contains(&id.len())
            && id
                .as_bytes()
                .iter()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte))
    };
    request.headers().get(REQUEST_ID).filter(is_plain).cloned().unwrap_or_else(|| {
        let bits = fastrand::u64(..);
        let digits: [u8; 16] =
            std::array::from_fn(|place| b"0123456789abcdef"[(bits >> (4 * place)) as usize & 15]);
        HeaderValue::from_bytes(&digits).expect("hexadecimal digits are a header value")
    })
}
