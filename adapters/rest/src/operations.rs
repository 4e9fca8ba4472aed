//! Health, metrics and the API's own description.

use std::sync::{Arc, LazyLock};

use checkmate_documents::problem::Problem;
use checkmate_ports::inbound::statistics::Statistics;
use poem::Request;
use poem::error::NotFoundError;
use poem::http::StatusCode;
use poem_openapi::param::Path;
use poem_openapi::payload::{Binary, PlainText, Response};
use poem_openapi::{ApiResponse, Enum, Object, OpenApi};
use serde::Serialize;

use crate::json::Json;
use crate::metrics::Metrics;
use crate::refusal::Refusal;
use crate::{Context, Tag, routes, statistics};

static SWAGGER_UI: LazyLock<String> = LazyLock::new(routes::swagger_ui);
static YAML: LazyLock<String> = LazyLock::new(routes::openapi_yaml);
static JSON: LazyLock<String> = LazyLock::new(routes::openapi_json);

/// `/healthz`, `/readyz`, `/metrics`, `/docs`, `/problems/...` and the OpenAPI document.
pub struct OperationsApi {
    statistics: Arc<dyn Statistics>,
    metrics: Metrics,
}

impl OperationsApi {
    /// Builds the routes. Readiness is that of the store behind `statistics`.
    pub fn new(statistics: Arc<dyn Statistics>, context: &Context) -> Self {
        Self { statistics, metrics: context.metrics.clone() }
    }
}

/// A probe's answer.
#[derive(Object, Serialize)]
struct Health {
    /// Always `ok`.
    status: HealthStatus,
}

#[derive(Enum, Serialize)]
#[oai(rename_all = "lowercase")]
#[serde(rename_all = "lowercase")]
enum HealthStatus {
    Ok,
}

#[derive(ApiResponse)]
enum MetricsPage {
    /// This server's metrics, as Prometheus text.
    #[oai(status = 200, content_type = "text/plain; version=0.0.4; charset=utf-8")]
    Current(PlainText<String>),
}

#[OpenApi(tag = "Tag::Operations")]
impl OperationsApi {
    /// Ask whether the server is alive
    #[oai(path = "/healthz", method = "get", operation_id = "get_health")]
    async fn health(&self) -> Json<Health> {
        Json(Health { status: HealthStatus::Ok })
    }

    /// Ask whether the store answers
    #[oai(path = "/readyz", method = "get", operation_id = "get_readiness")]
    async fn readiness(&self) -> Result<Json<Health>, Refusal<503>> {
        self.statistics.check().await.map_err(|_| statistics::unavailable(&*self.statistics))?;
        Ok(self.health().await)
    }

    /// Read the Prometheus metrics
    #[oai(path = "/metrics", method = "get", operation_id = "get_metrics")]
    async fn metrics(&self) -> MetricsPage {
        MetricsPage::Current(PlainText(self.metrics.render()))
    }

    #[oai(path = "/docs", method = "get", hidden)]
    async fn docs(&self) -> Fixed {
        fixed(&SWAGGER_UI, "text/html; charset=utf-8")
    }

    // With no wildcard the macro drops the slash, and this would take the place of `/docs`.
    #[oai(path = "/docs/*rest", method = "get", hidden)]
    async fn docs_folder(&self, request: &Request) -> poem::Result<Response<()>> {
        if request.uri().path() != "/docs/" {
            return Err(NotFoundError.into());
        }
        // Relative, so that it holds behind a proxy too.
        Ok(Response::new(()).status(StatusCode::PERMANENT_REDIRECT).header("location", "../docs"))
    }

    /// Where a problem's `type` leads.
    #[oai(path = "/problems/:code", method = "get", hidden)]
    async fn problem(&self, code: Path<String>) -> poem::Result<PlainText<String>> {
        let kind = Problem::of_code(&code).ok_or(NotFoundError)?;
        Ok(PlainText(format!("{} ({} {})\n\n{kind}\n", kind.title, kind.status, kind.code)))
    }

    #[oai(path = "/openapi.yaml", method = "get", hidden)]
    async fn yaml(&self) -> Fixed {
        fixed(&YAML, "application/yaml")
    }

    #[oai(path = "/openapi.json", method = "get", hidden)]
    async fn json(&self) -> Fixed {
        fixed(&JSON, "application/json")
    }
}

type Fixed = Response<Binary<&'static str>>;

fn fixed(text: &'static str, content_type: &'static str) -> Fixed {
    Response::new(Binary(text)).header("content-type", content_type)
}
