//! Health, metrics, and what a key is good for.

use std::sync::Arc;

use checkmate_documents::problem::Problem;
use checkmate_ports::inbound::statistics::Statistics;
use poem_openapi::payload::PlainText;
use poem_openapi::{ApiResponse, Enum, Object, OpenApi};
use serde::Serialize;

use crate::access::{Anybody, KeyHolder, Scraper};
use crate::codes::{ANY, KEY, STORE_UNAVAILABLE};
use crate::json::Json;
use crate::metrics::Metrics;
use crate::refusal::Refusal;
use crate::{Context, Tag};

/// `/healthz`, `/readyz`, `/metrics` and `/key`.
pub struct OperationsApi {
    statistics: Arc<dyn Statistics>,
    metrics: Metrics,
}

impl OperationsApi {
    /// Builds the routes. Readiness is that of the store behind `statistics`.
    pub fn new(statistics: Arc<dyn Statistics>, context: &Context) -> Self {
        context.metrics.build_info();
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

/// What the key that came with the request may do.
#[derive(Object, Serialize)]
#[oai(rename = "KeyRights")]
struct Rights {
    /// Whether it is an admin's, who sees private games and is the arbiter of every game.
    admin: bool,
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
    async fn health(&self, _caller: Anybody) -> Result<Json<Health>, Refusal<ANY>> {
        Ok(Json(Health { status: HealthStatus::Ok }))
    }

    /// Ask whether the store takes writes
    ///
    /// The server writes to the store, so a database that is read-only is not ready.
    #[oai(path = "/readyz", method = "get", operation_id = "get_readiness")]
    async fn readiness(
        &self,
        _caller: Anybody,
    ) -> Result<Json<Health>, Refusal<{ ANY | STORE_UNAVAILABLE }>> {
        // The cause goes to the log alone, since it may name hosts.
        self.statistics.check().await.map_err(|_| {
            let store = self.statistics.store_name();
            Problem::store_unavailable(format!(
                "The {store} store does not answer, or does not take writes."
            ))
        })?;
        Ok(Json(Health { status: HealthStatus::Ok }))
    }

    /// Try a key
    ///
    /// A key that the server does not have is refused, as on any route.
    #[oai(path = "/key", method = "get", operation_id = "get_key")]
    async fn key(&self, KeyHolder(caller): KeyHolder) -> Result<Json<Rights>, Refusal<KEY>> {
        Ok(Json(Rights { admin: caller.is_admin() }))
    }

    /// Read the Prometheus metrics
    ///
    /// Here a key may also be sent as a bearer token.
    #[oai(path = "/metrics", method = "get", operation_id = "get_metrics")]
    async fn metrics(&self, _caller: Scraper) -> Result<MetricsPage, Refusal<KEY>> {
        Ok(MetricsPage::Current(PlainText(self.metrics.render())))
    }
}
