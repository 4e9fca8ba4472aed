//! The statistics of judged boards.

use std::sync::Arc;

use checkmate_documents::problem::Problem;
use checkmate_documents::statistics::StatisticsDocument;
use checkmate_domain::tally::Counter;
use checkmate_ports::inbound::statistics::Statistics;
use poem::Request;
use poem_openapi::OpenApi;

use crate::json::Json;
use crate::metrics::Metrics;
use crate::query::unknown_parameters;
use crate::refusal::Refusal;
use crate::{Context, Tag};

/// `GET /checkmate/stats`.
pub struct StatisticsApi {
    statistics: Arc<dyn Statistics>,
}

impl StatisticsApi {
    /// Builds the route, and reports the verdicts and the store's health as metrics.
    pub fn new(statistics: Arc<dyn Statistics>, context: &Context) -> Self {
        report(&statistics, &context.metrics);
        Self { statistics }
    }
}

#[OpenApi(tag = "Tag::Detector")]
impl StatisticsApi {
    /// Read the statistics
    ///
    /// Wins, conquering pieces and invalid boards, over every server that shares the store. They
    /// include each verdict that was marked `Statistics: stored`.
    #[oai(path = "/checkmate/stats", method = "get", operation_id = "get_statistics")]
    async fn totals(&self, request: &Request) -> Result<Json<StatisticsDocument>, Refusal<503>> {
        let totals = self.statistics.totals().await.map_err(|_| unavailable(&*self.statistics))?;
        let mut document = StatisticsDocument::new(&totals, self.statistics.store_name());
        document.warnings = unknown_parameters(request, &[]);
        Ok(Json(document))
    }
}

/// The cause goes to the log alone, since it may name hosts.
pub(crate) fn unavailable(statistics: &dyn Statistics) -> Problem {
    Problem::store_unavailable(format!("The {} store does not answer.", statistics.store_name()))
}

fn report(statistics: &Arc<dyn Statistics>, metrics: &Metrics) {
    let activity = || {
        let statistics = Arc::clone(statistics);
        move || statistics.activity()
    };
    let read = activity();
    metrics.counters(
        "checkmate_verdicts_total",
        "Boards judged by this server.",
        "verdict",
        move || {
            let counted = read().counted;
            vec![
                ("white", counted[Counter::WhiteWins]),
                ("black", counted[Counter::BlackWins]),
                ("no_checkmate", counted[Counter::NoCheckmate]),
                ("invalid", counted[Counter::InvalidBoards]),
            ]
        },
    );
    let read = activity();
    metrics.gauge("checkmate_store_up", "1 if the store answered when last asked.", move || {
        read().store_up.into()
    });
    let read = activity();
    metrics.gauge("checkmate_held_boards", "Boards counted but not yet stored.", move || {
        read().held.boards()
    });
}
