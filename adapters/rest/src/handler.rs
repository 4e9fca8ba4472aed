//! What happens round every request: its id, its caller, its site, errors as problems, metrics and the log.

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Instant;

use checkmate_documents::problem::Problem;
use futures_util::FutureExt;
use poem::endpoint::{BoxEndpoint, DynEndpoint};
use poem::error::WebSocketError;
use poem::http::{HeaderValue, Method, StatusCode, header};
use poem::{PathPattern, Request, Response};
use poem_openapi::error::ParsePathError;

use crate::access::{self, Access, Caller};
use crate::cors::Cors;
use crate::hosts::Hosts;
use crate::log::{Head, REQUEST_ID, shorten};
use crate::memory::{Loan, Purpose};
use crate::metrics::Traffic;
use crate::routes::{Routes, documented_path, fits};
use crate::{Apis, Context, Settings, detector, refusal};

const NO_STORE: HeaderValue = HeaderValue::from_static("no-store");
/// The status of a request whose client left before its answer, as nginx logs it.
const ABANDONED: u16 = 499;

pub(crate) struct RequestHandler {
    router: BoxEndpoint<'static>,
    /// With its path's index. Finding it through the router would add a tenth to a verdict's cost.
    detector: (Arc<BoxEndpoint<'static>>, usize),
    /// Each path pattern with its methods, sorted.
    paths: Vec<(String, String)>,
    /// One for each path, then one for requests that match none.
    traffic: Arc<[Traffic]>,
    access: Access,
    hosts: Hosts,
    cors: Cors,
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
            log_every_request: settings.log_every_request,
        }
    }

    pub(crate) async fn answer(&self, mut request: Request) -> Response {
        let origin = self.cors.allowed(&request);
        let (method, uri) = (request.method(), request.uri());
        let is_detector =
            method == Method::POST && uri.path() == detector::PATH && uri.query().is_none();
        let mut visit = Visit {
            handler: self,
            started: Instant::now(),
            head: Head::of(&request),
            peer: access::peer(&request),
            caller: self.access.identify(&request, is_detector),
            is_recorded: false,
        };

        let (mut response, route) = match self.answer_unrouted(&request, origin.is_some()) {
            Some(response) => (response, None),
            None => {
                visit.caller.iter().for_each(|caller| request.set_data(caller.clone()));
                self.route(request, &visit.head, is_detector).await
            }
        };

        let status = response.status().as_u16();
        visit.record(route, status, Some(&response));
        // These have met no operation, which would have counted them.
        if let Some(caller) = visit.caller.as_ref().filter(|_| route.is_none() || status == 405) {
            caller.pace(NonZeroU32::MIN).await;
        }
        // Private unless a route says otherwise. No cache keeps a verdict, so that is spared the cost.
        if route != Some(self.detector.1) {
            response.headers_mut().entry(header::CACHE_CONTROL).or_insert(NO_STORE);
        }
        self.cors.grant(origin, response.headers_mut());
        response.headers_mut().insert(REQUEST_ID, visit.head.take_id());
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
        Head { method, uri, .. }: &Head,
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
        let meant = if route.is_none() { self.meant(uri.path()) } else { None };
        (explain(error, method, uri.path(), methods, meant), route)
    }

    /// The route that `path` would be, but for its capitals and stray slashes.
    fn meant(&self, path: &str) -> Option<String> {
        let parts = path.split('/').filter(|part| !part.is_empty());
        let plain = String::from_iter(parts.flat_map(|part| ["/", part])).to_ascii_lowercase();
        self.index_for(&plain).filter(|_| plain != path).map(|_| plain)
    }

    /// The index of the pattern that takes `path`, where the router has not said.
    fn index_for(&self, path: &str) -> Option<usize> {
        self.paths.iter().position(|(pattern, _)| fits(pattern, path))
    }

    fn index_of(&self, pattern: Option<&PathPattern>) -> Option<usize> {
        let pattern = &*pattern?.0;
        self.paths.binary_search_by(|(path, _)| path.as_str().cmp(pattern)).ok()
    }
}

/// A request in progress. If it is dropped with no answer, it is recorded as abandoned.
struct Visit<'a> {
    handler: &'a RequestHandler,
    started: Instant,
    head: Head,
    peer: IpAddr,
    caller: Option<Caller>,
    is_recorded: bool,
}

impl Visit<'_> {
    /// Puts it in the metrics and the log.
    fn record(&mut self, route: Option<usize>, status: u16, response: Option<&Response>) {
        let (handler, latency) = (self.handler, self.started.elapsed());
        self.is_recorded = true;
        handler.traffic[route.unwrap_or(handler.paths.len())].observe(status, latency);
        if status >= 400 || handler.log_every_request {
            let client = match &self.caller {
                Some(caller) => caller.client.clone(),
                None => handler.access.client_at(self.peer),
            };
            self.head.log(client, status, response, latency);
        }
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        if !self.is_recorded {
            self.record(self.handler.index_for(self.head.uri.path()), ABANDONED, None);
        }
    }
}

/// The router copies a query into a list, in which even an empty parameter takes 48 bytes.
fn room_for_parameters(query: &str) -> Result<Loan, Problem> {
    Loan::of(2 * query.len() + 96 * query.matches('&').count(), Purpose::Request)
}

/// Turns the errors of Poem's router and extractors into problems. Ours are problems already.
fn explain(
    error: poem::Error,
    method: &Method,
    path: &str,
    methods: &str,
    meant: Option<String>,
) -> Response {
    if error.is_from_response() {
        return error.into_response();
    }
    let path = shorten(path);
    let status = if error.is::<ParsePathError>() { StatusCode::NOT_FOUND } else { error.status() };
    let mut response = refusal::response(match status {
        StatusCode::NOT_FOUND => Problem::not_found(match meant {
            Some(meant) => format!(
                "There is nothing at {path}. Write {}, in small letters and with no extra slash.",
                shorten(&meant)
            ),
            None => format!("There is nothing at {path}. The routes are listed at /docs."),
        }),
        StatusCode::METHOD_NOT_ALLOWED => {
            let method = shorten(method.as_str());
            Problem::method_not_allowed(format!("{path} takes {methods}, not {method}."))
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
