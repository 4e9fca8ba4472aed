//! The statistics of judged boards.

use std::sync::Arc;

use checkmate_documents::problem::Problem;
use checkmate_documents::statistics::{StatisticsDocument, to_csv};
use checkmate_domain::tally::Counter;
use checkmate_ports::inbound::statistics::Statistics;
use checkmate_ports::{Day, DayRange};
use poem::Request;
use poem::web::Accept;
use poem_openapi::types::{ParseError, ParseFromParameter, ParseResult};
use poem_openapi::{ApiResponse, Enum, OpenApi, ResponseContent};

use crate::accept::prefers;
use crate::access::KeyHolder;
use crate::codes::{KEY, MALFORMED_REQUEST, STORE_UNAVAILABLE};
use crate::json::Written;
use crate::memory::Buffer;
use crate::metrics::Metrics;
use crate::openapi::string_type;
use crate::query::{Given, unknown_parameters};
use crate::refusal::Refusal;
use crate::response::Text;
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

struct Date(Day);

string_type!(Date, format: Some("date"), values: []);

impl ParseFromParameter for Date {
    fn parse_from_parameter(text: &str) -> ParseResult<Self> {
        text.parse().map(Self).map_err(ParseError::custom)
    }
}

/// What statistics can be divided by.
#[derive(Enum)]
#[oai(rename_all = "lowercase")]
enum Period {
    Day,
}

#[derive(ApiResponse)]
enum Report {
    /// The statistics. As CSV they have a header row, and one row for the totals or for each day.
    #[oai(status = 200)]
    Statistics(
        Content,
        /// `Accept`, since it chooses the content type.
        #[oai(header = "Vary")]
        String,
    ),
}

#[derive(ResponseContent)]
enum Content {
    Json(Written<StatisticsDocument>),
    #[oai(content_type = "text/csv; charset=utf-8")]
    Csv(Text),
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
    ///
    /// With `Accept: text/csv`, they come as a table.
    #[oai(path = "/checkmate/stats", method = "get", operation_id = "get_statistics")]
    async fn totals(
        &self,
        _caller: KeyHolder,
        request: &Request,
        accept: Accept,
        /// The first day, such as `2026-12-01`.
        from: Given<Date>,
        /// The last day.
        to: Given<Date>,
        /// `day` adds each day's own statistics.
        by: Given<Period>,
    ) -> Result<Report, Refusal<{ KEY | MALFORMED_REQUEST | STORE_UNAVAILABLE }>> {
        let is_table = prefers(&accept, "text/csv", "application/json");
        let warnings = unknown_parameters(request, &["from", "to", "by"]);
        // A table has no place for a warning, and a misspelt `from` would give it other numbers.
        if is_table && !warnings.is_empty() {
            let detail = "The query has an unknown parameter: this route takes from, to, by.";
            return Err(Problem::malformed_request(detail).into());
        }
        let store = self.statistics.store_name();
        let report = self.statistics.report(range(from.0, to.0)?, by.0.is_some()).await;
        // The cause goes to the log alone, since it may name hosts.
        let report = report.map_err(|_| {
            Problem::store_unavailable(format!("The {store} store does not answer."))
        })?;
        let content = if is_table {
            Content::Csv(Text(Buffer::hold(to_csv(&report))?))
        } else {
            let document = StatisticsDocument::of_report(&report, store);
            Content::Json(Written::at_once(&StatisticsDocument { warnings, ..document })?)
        };
        Ok(Report::Statistics(content, "Accept".to_owned()))
    }
}

fn range(from: Option<Date>, to: Option<Date>) -> Result<Option<DayRange>, Problem> {
    let [from, to] = [from, to].map(|date| date.map(|Date(day)| day));
    let reversed = |_| Problem::malformed_request("`to` is before `from`.");
    from.or(to).map(|_| DayRange::new(from, to).map_err(reversed)).transpose()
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
    metrics.counters(
        "checkmate_conquering_pieces_total",
        "Pieces that attacked a mated king, on the boards judged by this server.",
        "piece",
        move || {
            let counted = read().counted;
            let pieces = counted.iter().filter(|(it, _)| it.metric() == "conquering_pieces");
            pieces.map(|(counter, count)| (counter.key(), count)).collect()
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
