//! The statistics of judged boards.

use std::sync::Arc;

use checkmate_documents::problem::Problem;
use checkmate_documents::statistics::StatisticsDocument;
use checkmate_domain::tally::Counter;
use checkmate_ports::inbound::statistics::Statistics;
use checkmate_ports::{Day, DayRange};
use poem::Request;
use poem_openapi::OpenApi;
use poem_openapi::param::Query;

use crate::json::Json;
use crate::metrics::Metrics;
use crate::query::{choice, given, unknown_parameters};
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
    ///
    /// With `from` or `to`, they are those of that range of days in UTC, and both ends count. Counts
    /// from before days were kept are in no range.
    #[oai(path = "/checkmate/stats", method = "get", operation_id = "get_statistics")]
    async fn totals(
        &self,
        request: &Request,
        /// The first day, such as `2026-12-01`.
        from: Query<Option<String>>,
        /// The last day.
        to: Query<Option<String>>,
        /// `day` adds each day's own statistics.
        by: Query<Option<String>>,
    ) -> Result<Json<StatisticsDocument>, Refusal<400, 503>> {
        let by_day = choice("by", by.0, &[("day", ())])?.is_some();
        let report = self.statistics.report(range(from.0, to.0)?, by_day).await;
        let report = report.map_err(|_| unavailable(&*self.statistics))?;
        let mut document = StatisticsDocument::of_report(&report, self.statistics.store_name());
        document.warnings = unknown_parameters(request, &["from", "to", "by"]);
        Ok(Json(document))
    }
}

fn range(from: Option<String>, to: Option<String>) -> Result<Option<DayRange>, Problem> {
    let day = |name: &str, text| {
        let unreadable =
            |error| Problem::malformed_request(format!("`{name}` cannot be read: {error}."));
        given(text).map(|text| text.parse::<Day>().map_err(unreadable)).transpose()
    };
    let (from, to) = (day("from", from)?, day("to", to)?);
    let reversed = |_| Problem::malformed_request("`to` is before `from`.");
    from.or(to).map(|_| DayRange::new(from, to).map_err(reversed)).transpose()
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
