//! Health and metrics.

use std::sync::Arc;

use checkmate_ports::inbound::statistics::Statistics;
use poem_openapi::payload::PlainText;
use poem_openapi::{ApiResponse, Enum, Object, OpenApi};
use serde::Serialize;

use crate::json::Json;
use crate::metrics::Metrics;
use crate::refusal::Refusal;
use crate::{Context, Tag, statistics};

/// `/healthz`, `/readyz` and `/metrics`.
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
}
