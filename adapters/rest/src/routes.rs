//! Every route, and the OpenAPI document that describes them.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::sync::{Arc, LazyLock};

use poem::endpoint::BoxEndpoint;
use poem::http::Method;
use poem::{EndpointExt, IntoEndpoint};
use poem_openapi::{ExtraHeader, LicenseObject, OpenApi, OpenApiService};

use crate::archives::ArchivesApi;
use crate::detector::DetectorApi;
use crate::games::GamesApi;
use crate::manual::{self, ManualApi};
use crate::openapi::{self, Described, Endpoints};
use crate::operations::OperationsApi;
use crate::page::PageApi;
use crate::positions::PositionsApi;
use crate::reachability::ReachabilityApi;
use crate::solver::SolverApi;
use crate::statistics::StatisticsApi;
use crate::winnability::WinnabilityApi;

const DESCRIPTION: &str =
    "A chess arbiter: checkmate detector, referee, mate solver and game server.

A body is the document itself, not a form, and is read whatever its `Content-Type`.
Every error is an RFC 9457 problem with a stable `code`, and every response has an `X-Request-Id`.
New fields and new enum values may appear in any release, so ignore those that you do not know.";

/// The routes of every area.
pub type Apis = (
    DetectorApi,
    StatisticsApi,
    SolverApi,
    WinnabilityApi,
    ReachabilityApi,
    PositionsApi,
    ArchivesApi,
    GamesApi,
    PageApi,
    OperationsApi,
);

/// The OpenAPI document as YAML.
pub fn openapi_yaml() -> String {
    Routes::default().into_service().spec_yaml()
}

/// The OpenAPI document as JSON.
pub fn openapi_json() -> String {
    Routes::default().into_service().spec()
}

static SWAGGER_UI: LazyLock<String> =
    LazyLock::new(|| manual::as_ours(&Routes::default().into_service().swagger_ui_html()));
static YAML: LazyLock<String> = LazyLock::new(openapi_yaml);
static JSON: LazyLock<String> = LazyLock::new(openapi_json);

/// The router's `/games/:param0` as the OpenAPI document writes it: `/games/{id}`.
pub(crate) fn documented_path(pattern: &str) -> String {
    fn fixed_parts(path: &str) -> impl Iterator<Item = Option<&str>> {
        path.split('/').map(|part| Some(part).filter(|part| !part.starts_with([':', '{'])))
    }
    static PATHS: LazyLock<Vec<String>> = LazyLock::new(openapi::paths::<Apis>);
    let documented = PATHS.iter().find(|path| fixed_parts(path).eq(fixed_parts(pattern)));
    documented.map_or(pattern, String::as_str).to_owned()
}

/// Whether `path` is one that the router's `pattern` takes.
pub(crate) fn fits(pattern: &str, path: &str) -> bool {
    let mut parts = path.split('/');
    for wanted in pattern.split('/') {
        match (wanted.chars().next(), parts.next()) {
            (Some('*'), Some(_)) => return true,
            (Some(':'), Some(part)) if !part.is_empty() => {}
            (_, part) if part == Some(wanted) => {}
            _ => return false,
        }
    }
    parts.next().is_none()
}

/// The endpoints by path and method. With none it still describes [`Apis`].
#[derive(Default)]
pub(crate) struct Routes(Endpoints);

impl Routes {
    pub(crate) fn new(apis: Apis) -> Self {
        let mut endpoints = Endpoints::new();
        let manual = ManualApi { swagger_ui: &SWAGGER_UI, yaml: &YAML, json: &JSON };
        (apis, manual).add_routes(&mut endpoints);
        Self(endpoints)
    }

    /// Each path pattern, with its methods as an `Allow` header lists them.
    pub(crate) fn paths(&self) -> Vec<(String, String)> {
        let allow = |methods: &HashMap<Method, _>| {
            let mut names: Vec<&str> = methods.keys().map(Method::as_str).collect();
            names.extend(methods.contains_key(&Method::GET).then_some("HEAD"));
            names.sort_unstable();
            names.join(", ")
        };
        let mut paths: Vec<_> =
            self.0.iter().map(|(path, methods)| (path.clone(), allow(methods))).collect();
        paths.sort_unstable();
        paths
    }

    /// One endpoint, to be called with no router.
    pub(crate) fn share(&mut self, method: Method, path: &str) -> Arc<BoxEndpoint<'static>> {
        let methods = self.0.get_mut(path).expect("the path is a route's");
        let endpoint = Arc::new(methods.remove(&method).expect("the method is that route's"));
        methods.insert(method, Arc::clone(&endpoint).boxed());
        endpoint
    }

    pub(crate) fn into_router(self) -> BoxEndpoint<'static> {
        self.into_service().into_endpoint()
    }

    fn into_service(self) -> OpenApiService<Described<Apis>, ()> {
        let request_id = |description| ExtraHeader::new("X-Request-Id").description(description);
        OpenApiService::new(Described(self.0, PhantomData), "checkmate", env!("CARGO_PKG_VERSION"))
            .description(DESCRIPTION)
            .license(LicenseObject::new("MIT"))
            .server("/")
            .extra_request_header::<Option<String>, _>(request_id(
                "A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.",
            ))
            .extra_response_header::<String, _>(request_id("The request's name in the log."))
    }
}
