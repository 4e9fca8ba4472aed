//! Events as the flat records that every store keeps, and back.
//!
//! The words here are stored for ever: add to them, and change none.

mod detail;

use std::fmt::Display;

use checkmate_domain::hosted::{
    DrawRules, EngineChoice, EngineFault, Event, EventKind, HostedGame, Intervention, Player, Seat,
    Terms,
};
use checkmate_domain::variants::Variants;
use checkmate_domain::{Color, Status};
use checkmate_ports::outbound::game_log::{EventRecord, SeatRecord, SetupRecord};
use checkmate_ports::outbound::{StoreError, StoreResult};
use hex::FromHex;

use self::detail::Detail;
use super::secrets;

/// The first record of a new game.
pub(super) fn first_record(game: &HostedGame) -> EventRecord {
    let terms = game.terms();
    let [white, black] = terms.seats.each_ref().map(seat_record);
    let setup = SetupRecord {
        variant: game.game().variant_name().to_owned(),
        fen: game.game().start_fen(),
        rules: terms.rules.name().to_owned(),
        time_control: terms.time_control.as_ref().map(ToString::to_string),
        abort_at_ms: terms.start_within_ms.map(|within| game.created_at_ms() + within),
        white,
        black,
        is_listed: terms.is_listed,
        tags: terms.tags.to_vec(),
    };
    let clocks_ms = terms.time_control.as_ref().map(|control| [control.base_ms(); 2]);
    let ending = Some(game.status()).filter(|status| status.is_over());
    EventRecord {
        detail: terms.arbiter_token_hash.map(|hash| Detail::TokenHash(hash).encode()),
        setup: Some(Box::new(setup)),
        ..stamped("created", game.created_at_ms(), clocks_ms, ending)
    }
}

/// The record of an event that is about to be applied to `game`.
pub(super) fn record(event: &Event, note: Option<&str>, game: &HostedGame) -> EventRecord {
    let what = event.what;
    let seat = match what {
        EventKind::Intervened(Intervention::Reissue { side, .. }) => Some(side),
        _ => what.side(),
    };
    EventRecord {
        seat: seat.map(|side| side.name().to_owned()),
        uci: what.played().map(|played| played.to_string()),
        detail: Detail::of(what, note).map(Detail::encode),
        ..stamped(what.name(), event.at_ms, event.clocks_ms, game.ending_after(event))
    }
}

fn stamped(
    kind: &str,
    at_ms: i64,
    clocks_ms: Option<[i64; 2]>,
    ending: Option<Status>,
) -> EventRecord {
    let [white_ms, black_ms] = clocks_ms.map_or([None; 2], |clocks| clocks.map(Some));
    let (kind, token) = (kind.to_owned(), secrets::random_number());
    let result = ending.map(|status| status.result().to_owned());
    EventRecord { kind, result, at_ms, white_ms, black_ms, token, ..EventRecord::default() }
}

fn seat_record(seat: &Seat) -> SeatRecord {
    let name = seat.name.as_deref().map(str::to_owned);
    let mut record = SeatRecord { name, ..SeatRecord::default() };
    match &seat.player {
        Player::Person { token_hash } => record.token_hash = Some(hex::encode(token_hash)),
        Player::Engine(EngineChoice::Level(level)) => record.engine_level = Some((*level).into()),
        Player::Engine(EngineChoice::Named(name)) => record.engine_name = Some(name.to_string()),
    }
    record
}

/// The game that a log's first record starts.
pub(super) fn first_game(first: &EventRecord, variants: &Variants) -> StoreResult<HostedGame> {
    let setup = first.setup.as_deref().ok_or_else(|| damaged("a game has no setup"))?;
    let rules = variants.find(&setup.variant).map_err(|_| unknown("variant", &setup.variant))?;
    let (game, _) = rules.start(Some(&setup.fen)).map_err(damaged)?;

    let mut terms = Terms::default();
    terms.seats = [seat(&setup.white)?, seat(&setup.black)?];
    terms.rules =
        DrawRules::from_name(&setup.rules).ok_or_else(|| unknown("rules", &setup.rules))?;
    (terms.is_listed, terms.tags) = (setup.is_listed, setup.tags.as_slice().into());
    terms.time_control =
        setup.time_control.as_deref().map(str::parse).transpose().map_err(damaged)?;
    terms.start_within_ms = setup.abort_at_ms.map(|abort_at_ms| abort_at_ms - first.at_ms);
    if let Some(Detail::TokenHash(hash)) = Detail::decode(first)? {
        terms.arbiter_token_hash = Some(hash);
    }

    Ok(HostedGame::recorded(game, terms, first.at_ms, first.result.as_deref()))
}

/// The event in the record that follows `game`.
pub(super) fn event(record: &EventRecord, game: &HostedGame) -> StoreResult<Event> {
    let what = event_kind(record, game)?;
    Ok(Event::new(what, record.at_ms, record.white_ms.zip(record.black_ms).map(Into::into)))
}

/// A word that is not known comes from a newer release. A missing or impossible part is damage.
fn event_kind(record: &EventRecord, game: &HostedGame) -> StoreResult<EventKind> {
    let broken = || damaged(format!("event {}, {:?}, cannot be read", game.version(), record.kind));
    let side = || record.seat.as_deref().and_then(Color::from_name).ok_or_else(broken);
    let played = || {
        let played = record.uci.as_deref().map(|uci| game.game().read_move(uci));
        played.transpose().map_err(|_| broken())
    };
    let winner = || match record.result.as_deref() {
        Some("1-0") => Ok(Some(Color::White)),
        Some("0-1") => Ok(Some(Color::Black)),
        Some("1/2-1/2") => Ok(None),
        _ => Err(broken()),
    };
    Ok(match (record.kind.as_str(), Detail::decode(record)?) {
        ("moved", _) => EventKind::Moved(side()?, played()?.ok_or_else(broken)?),
        ("offered", Some(Detail::Offer(offer))) => EventKind::Offered(side()?, offer),
        ("declined", Some(Detail::Offer(offer))) => EventKind::Declined(side()?, offer),
        ("withdrawn", Some(Detail::Offer(offer))) => EventKind::Withdrawn(side()?, offer),
        ("accepted", Some(Detail::Offer(offer))) => EventKind::Accepted(side()?, offer),
        ("claimed", Some(Detail::Claim(reason))) => EventKind::Claimed(side()?, reason, played()?),
        ("resigned", draw) => EventKind::Resigned { side: side()?, lost: draw.is_none() },
        ("flagged", draw) => EventKind::Flagged { side: side()?, lost: draw.is_none() },
        ("engine_failed", draw) => {
            EventKind::Failed { side: side()?, fault: EngineFault::NoMove, lost: draw.is_none() }
        }
        ("illegal_move", draw) => EventKind::Failed {
            side: side()?,
            fault: EngineFault::IllegalMove,
            lost: draw.is_none(),
        },
        ("invited", Some(Detail::TokenHash(hash))) => EventKind::Invited(side()?, hash),
        ("joined", Some(Detail::TokenHash(hash))) => EventKind::Joined(side()?, hash),
        ("dead_position", _) => EventKind::DeadPosition,
        ("aborted", Some(Detail::ByArbiter)) => EventKind::Intervened(Intervention::Abort),
        ("aborted", _) if record.seat.is_some() => EventKind::Cancelled(side()?),
        ("aborted", _) => EventKind::Aborted,
        ("adjudicated", _) => EventKind::Intervened(Intervention::Adjudicate { winner: winner()? }),
        ("reissued", Some(Detail::TokenHash(token_hash))) => {
            EventKind::Intervened(Intervention::Reissue { side: side()?, token_hash })
        }
        (
            "created" | "offered" | "declined" | "withdrawn" | "accepted" | "claimed" | "reissued"
            | "invited" | "joined",
            _,
        ) => {
            return Err(broken());
        }
        (kind, _) => return Err(unknown("event", kind)),
    })
}

/// The arbiter's note, if the record has one.
pub(super) fn note(record: &EventRecord) -> Option<&str> {
    if let Ok(Some(Detail::Note(note))) = Detail::decode(record) { Some(note) } else { None }
}

fn seat(record: &SeatRecord) -> StoreResult<Seat> {
    let player = match (&record.token_hash, record.engine_level, &record.engine_name) {
        (_, _, Some(name)) => Some(Player::Engine(EngineChoice::Named(name.as_str().into()))),
        (_, Some(level), _) => level.try_into().ok().map(EngineChoice::Level).map(Player::Engine),
        (Some(hash), ..) => Some(Player::Person { token_hash: token_hash(hash)? }),
        _ => None,
    };
    Ok(Seat::new(record.name.as_deref(), player.ok_or_else(|| damaged("a seat has no player"))?))
}

fn token_hash(stored: &str) -> StoreResult<[u8; 32]> {
    FromHex::from_hex(stored).map_err(|_| damaged("a token's hash is not a SHA-256"))
}

pub(super) fn damaged(cause: impl Display) -> StoreError {
    StoreError::Corrupt(cause.to_string())
}

fn unknown(what: &str, word: &str) -> StoreError {
    StoreError::NewerGame(format!("the unknown {what} {word:?}"))
}
