//! A hosted game as PGN.

use std::time::Duration;

use checkmate_domain::pgn::Export;
use checkmate_domain::{Color, DrawReason, Status};
use checkmate_ports::inbound::games::GameView;

use super::{player_name, timestamp};

/// The game in export format, with each move's clock and how it ended.
pub fn pgn(GameView { id, game, opening, .. }: &GameView) -> String {
    let (terms, status) = (game.terms(), game.status());
    let name = |side| player_name(terms.seat(side)).unwrap_or_else(|| "?".to_owned());
    let created = timestamp(game.created_at_ms());
    let date = created.strftime("%Y.%m.%d").to_string();
    let time_control = terms.time_control.as_ref().map_or("-".to_owned(), ToString::to_string);
    let clocks = game.moves_from(0).into_iter().map(|played| {
        played.clock_ms.map(|clock_ms| Duration::from_millis(clock_ms.unsigned_abs()))
    });
    let mut export = Export::new(game.game())
        .tag("Date", &date)
        .tag("Round", "-")
        .tag("White", name(Color::White))
        .tag("Black", name(Color::Black))
        .tag("GameId", id)
        .tag("UTCDate", date)
        .tag("UTCTime", created.strftime("%H:%M:%S").to_string())
        .tag("TimeControl", time_control)
        .tag("Termination", termination(status))
        .clocks(clocks)
        .result(status);
    // A creator's own name for the opening stands, without a code that may contradict it.
    let is_named = terms
        .tags
        .iter()
        .any(|(name, _)| ["ECO", "Opening"].iter().any(|it| it.eq_ignore_ascii_case(name)));
    if let Some(opening) = opening.filter(|_| !is_named) {
        export = export.tag("ECO", opening.eco).tag("Opening", opening.name);
    }
    for (name, value) in &terms.tags {
        export = export.tag(name, value);
    }
    if status.is_over() {
        let ending = status.draw_reason().map_or(status.name(), DrawReason::name);
        let by = match game.cancelled_by() {
            Some(side) => &format!(" by {side}"),
            None if game.is_ended_by_arbiter() => " by the arbiter",
            None => "",
        };
        let note = game.note().map(|note| format!(": {note}")).unwrap_or_default();
        export = export.tag("TerminationDetails", [&ending.replace('_', " "), by, &note].concat());
    }
    export.to_string()
}

/// One of the few values that the PGN standard allows.
fn termination(status: Status) -> &'static str {
    match status {
        Status::Timeout { .. } | Status::Draw(DrawReason::TimeoutWithoutMatingChance) => {
            "time forfeit"
        }
        Status::IllegalMove { .. } => "rules infraction",
        Status::Aborted
        | Status::EngineFailed { .. }
        | Status::Draw(DrawReason::EngineFailureWithoutMatingChance) => "abandoned",
        Status::Adjudicated { .. } => "adjudication",
        _ if status.is_over() => "normal",
        _ => "unterminated",
    }
}
