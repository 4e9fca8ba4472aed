//! The statistics of the boards that the detector has judged.

use std::collections::BTreeMap;

use checkmate_domain::tally::{Counter, Tally};
use checkmate_ports::Day;
use checkmate_ports::inbound::statistics::StatisticsReport;
use serde::Serialize;

use crate::notes::WarningDocument;

/// What the detector has seen, summed over every server that shares the store.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Statistics", example))]
pub struct StatisticsDocument {
    /// Each valid board adds one.
    pub win_distribution: WinDistribution,
    /// Each mate adds one for each piece that attacks the mated king.
    pub conquering_pieces: ConqueringPieces,
    /// How many boards were invalid.
    pub invalid_boards: u64,
    /// How many boards had each kind of fault. Kinds that were never seen are left out.
    pub invalid_reasons: BTreeMap<String, u64>,
    /// With `by=day`: each day on which a board was judged, oldest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub days: Option<Vec<DayDocument>>,
    /// The kind of store, such as `memory` or `redis`.
    pub store: String,
    /// What the request asked for in vain, such as an unknown parameter. Left out if empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", oai(default, skip_serializing_if_is_empty))]
    pub warnings: Vec<WarningDocument>,
}

/// What the detector saw on one day.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "DayStatistics"))]
pub struct DayDocument {
    /// The day in UTC, such as `2026-12-25`.
    pub day: String,
    /// Each valid board adds one.
    pub win_distribution: WinDistribution,
    /// Each mate adds one for each piece that attacks the mated king.
    pub conquering_pieces: ConqueringPieces,
    /// How many boards were invalid.
    pub invalid_boards: u64,
    /// How many boards had each kind of fault. Kinds that were not seen are left out.
    pub invalid_reasons: BTreeMap<String, u64>,
}

/// The valid boards, by winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object))]
pub struct WinDistribution {
    /// Boards on which White has mated.
    pub white: u64,
    /// Boards on which Black has mated.
    pub black: u64,
    /// Boards with no mate.
    pub no_checkmate: u64,
}

/// The pieces that attacked a mated king, by type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object))]
pub struct ConqueringPieces {
    /// Kings. Always 0, since a board on which the kings touch is invalid.
    pub king: u64,
    /// Queens.
    pub queen: u64,
    /// Rooks.
    pub rook: u64,
    /// Bishops.
    pub bishop: u64,
    /// Knights.
    pub knight: u64,
    /// Pawns.
    pub pawn: u64,
}

impl StatisticsDocument {
    /// The document for `totals`, as read from the store named `store`.
    pub fn new(totals: &Tally, store: &str) -> Self {
        Self {
            win_distribution: WinDistribution {
                white: totals[Counter::WhiteWins],
                black: totals[Counter::BlackWins],
                no_checkmate: totals[Counter::NoCheckmate],
            },
            conquering_pieces: ConqueringPieces {
                king: totals[Counter::King],
                queen: totals[Counter::Queen],
                rook: totals[Counter::Rook],
                bishop: totals[Counter::Bishop],
                knight: totals[Counter::Knight],
                pawn: totals[Counter::Pawn],
            },
            invalid_boards: totals[Counter::InvalidBoards],
            invalid_reasons: totals
                .iter()
                .filter(|&(counter, count)| counter.metric() == "invalid_reasons" && count > 0)
                .map(|(counter, count)| (counter.key().to_owned(), count))
                .collect(),
            store: store.to_owned(),
            days: None,
            warnings: Vec::new(),
        }
    }

    /// The document for a range of days, or for all time.
    pub fn of_report(report: &StatisticsReport, store: &str) -> Self {
        let day = |(day, totals): &(Day, Tally)| {
            let Self {
                win_distribution, conquering_pieces, invalid_boards, invalid_reasons, ..
            } = Self::new(totals, "");
            let day = day.to_string();
            DayDocument {
                day,
                win_distribution,
                conquering_pieces,
                invalid_boards,
                invalid_reasons,
            }
        };
        let days = report.days.as_ref().map(|days| days.iter().map(day).collect());
        Self { days, ..Self::new(&report.totals, store) }
    }
}

/// A header row, and then one row for the totals or, if the report has days, one for each day.
#[cfg(feature = "csv")]
pub fn to_csv(report: &StatisticsReport) -> Vec<u8> {
    let counts = |tally: &Tally| Vec::from_iter(tally.iter().map(|(_, count)| count));
    let names = Vec::from_iter(Counter::ALL.iter().map(|counter| counter.key()));
    let mut table = csv::Writer::from_writer(Vec::new());
    let written = match &report.days {
        None => table.serialize(names).and_then(|()| table.serialize(counts(&report.totals))),
        Some(days) => table.serialize(("day", names)).and_then(|()| {
            days.iter()
                .try_for_each(|(day, tally)| table.serialize((day.to_string(), counts(tally))))
        }),
    };
    written.ok().and_then(|()| table.into_inner().ok()).expect("the rows are equally long")
}

#[cfg(feature = "openapi")]
impl poem_openapi::types::Example for StatisticsDocument {
    fn example() -> Self {
        use Counter::{BlackWins, InvalidBoards, MissingKing, NoCheckmate, Queen, Rook, WhiteWins};
        let mut totals = Tally::default();
        for (counter, count) in [
            (WhiteWins, 3),
            (BlackWins, 1),
            (NoCheckmate, 10),
            (Queen, 3),
            (Rook, 1),
            (InvalidBoards, 2),
            (MissingKing, 2),
        ] {
            totals[counter] = count;
        }
        Self::new(&totals, "redis")
    }
}
