//! Events as the flat records that every store keeps, and back.
//!
//! The words here are stored for ever: add to them, and change none.

use std::fmt::Display;

use checkmate_domain::hosted::{
    DrawRules, EngineChoice, Event, EventKind, HostedGame, Intervention, Offer, Player, Seat, Terms,
};
use checkmate_domain::variants::Variants;
use checkmate_domain::{Color, DrawReason, Status};
use checkmate_ports::outbound::game_log::{EventRecord, SeatRecord, SetupRecord};
use checkmate_ports::outbound::store::StoreError;
use hex::FromHex;

use super::secrets;

/// The detail of an abort that the arbiter chose.
const BY_ARBITER: &str = "arbiter";

/// The first record of a new game.
pub(super) fn first_record(game: &HostedGame) -> EventRecord {
    let terms = game.terms();
    let mut setup = SetupRecord::default();
    setup.variant = game.game().variant_name().to_owned();
    setup.fen = game.game().start_fen();
    setup.rules = terms.rules.name().to_owned();
    setup.time_control = terms.time_control.as_ref().map(ToString::to_string);
    setup.abort_at_ms = terms.start_within_ms.map(|within| game.created_at_ms() + within);
    [setup.white, setup.black] = terms.seats.each_ref().map(seat_record);
    (setup.is_listed, setup.tags) = (terms.is_listed, terms.tags.to_vec());

    let clocks_ms = terms.time_control.as_ref().map(|control| [control.base_ms(); 2]);
    let ending = Some(game.status()).filter(|status| status.is_over());
    let mut record = stamped("created", game.created_at_ms(), clocks_ms, ending);
    record.detail = terms.arbiter_token_hash.map(hex::encode);
    record.setup = Some(Box::new(setup));
    record
}

/// The record of an event that is about to be applied to `game`.
pub(super) fn record(event: &Event, note: Option<&str>, game: &HostedGame) -> EventRecord {
    let what = event.what;
    let mut record = stamped(what.name(), event.at_ms, event.clocks_ms, game.ending_after(event));
    record.seat = what.side().map(|side| side.name().to_owned());
    record.uci = what.played().map(|played| played.to_string());
    let detail = match what {
        EventKind::Moved(_, played) => Some(played.kind().name()),
        EventKind::Intervened(Intervention::Adjudicate { .. }) => note,
        EventKind::Intervened(Intervention::Abort) => Some(BY_ARBITER),
        _ if what.offer().is_some() => what.offer().map(Offer::name),
        _ => what.ending().and_then(Status::draw_reason).map(DrawReason::name),
    };
    record.detail = detail.map(str::to_owned);
    if let EventKind::Intervened(Intervention::Reissue { side, token_hash }) = what {
        (record.seat, record.detail) = (Some(side.name().into()), Some(hex::encode(token_hash)));
    }
    record
}

fn stamped(
    kind: &str,
    at_ms: i64,
    clocks_ms: Option<[i64; 2]>,
    ending: Option<Status>,
) -> EventRecord {
    let mut record = EventRecord::default();
    (record.kind, record.at_ms, record.token) = (kind.to_owned(), at_ms, secrets::random_number());
    [record.white_ms, record.black_ms] = clocks_ms.map_or([None; 2], |clocks| clocks.map(Some));
    record.result = ending.map(|status| status.result().to_owned());
    record
}

fn seat_record(seat: &Seat) -> SeatRecord {
    let mut record = SeatRecord::default();
    record.name = seat.name.as_deref().map(str::to_owned);
    match &seat.player {
        Player::Person { token_hash } => record.token_hash = Some(hex::encode(token_hash)),
        Player::Engine(EngineChoice::Level(level)) => record.engine_level = Some((*level).into()),
        Player::Engine(EngineChoice::Named(name)) => record.engine_name = Some(name.to_string()),
    }
    record
}

/// The game that a log's first record starts.
pub(super) fn first_game(
    first: &EventRecord,
    variants: &Variants,
) -> Result<HostedGame, StoreError> {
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
    terms.arbiter_token_hash = first.detail.as_deref().map(token_hash).transpose()?;

    Ok(HostedGame::recorded(game, terms, first.at_ms, first.result.as_deref()))
}

/// The event in the record that follows `game`.
pub(super) fn event(record: &EventRecord, game: &HostedGame) -> Result<Event, StoreError> {
    let what = event_kind(record, game)?;
    Ok(Event::new(what, record.at_ms, record.white_ms.zip(record.black_ms).map(Into::into)))
}

/// A word that is not known comes from a newer release. A missing or impossible part is damage.
fn event_kind(record: &EventRecord, game: &HostedGame) -> Result<EventKind, StoreError> {
    let broken = || damaged(format!("event {}, {:?}, cannot be read", game.version(), record.kind));
    let side = || record.seat.as_deref().and_then(Color::from_name).ok_or_else(broken);
    let played = || {
        let played = record.uci.as_deref().map(|uci| game.game().read_move(uci));
        played.transpose().map_err(|_| broken())
    };
    let detail = || record.detail.as_deref().ok_or_else(broken);
    let offer = || detail().and_then(|it| Offer::from_name(it).ok_or_else(|| unknown("offer", it)));
    let claim =
        || detail().and_then(|it| DrawReason::from_name(it).ok_or_else(|| unknown("claim", it)));
    let winner = || match record.result.as_deref() {
        Some("1-0") => Ok(Some(Color::White)),
        Some("0-1") => Ok(Some(Color::Black)),
        Some("1/2-1/2") => Ok(None),
        _ => Err(broken()),
    };
    // A forfeit has a detail only when it is a draw.
    let lost = record.detail.is_none();
    Ok(match record.kind.as_str() {
        "moved" => EventKind::Moved(side()?, played()?.ok_or_else(broken)?),
        "offered" => EventKind::Offered(side()?, offer()?),
        "declined" => EventKind::Declined(side()?, offer()?),
        "accepted" => EventKind::Accepted(side()?, offer()?),
        "claimed" => EventKind::Claimed(side()?, claim()?, played()?),
        "resigned" => EventKind::Resigned { side: side()?, lost },
        "flagged" => EventKind::Flagged { side: side()?, lost },
        "dead_position" => EventKind::DeadPosition,
        "aborted" if record.detail.is_none() => EventKind::Aborted,
        "aborted" => EventKind::Intervened(Intervention::Abort),
        "adjudicated" => EventKind::Intervened(Intervention::Adjudicate { winner: winner()? }),
        "reissued" => {
            let (side, token_hash) = (side()?, token_hash(detail()?)?);
            EventKind::Intervened(Intervention::Reissue { side, token_hash })
        }
        "created" => return Err(broken()),
        kind => return Err(unknown("event", kind)),
    })
}

fn seat(record: &SeatRecord) -> Result<Seat, StoreError> {
    let player = match (&record.token_hash, record.engine_level, &record.engine_name) {
        (_, _, Some(name)) => Some(Player::Engine(EngineChoice::Named(name.as_str().into()))),
        (_, Some(level), _) => level.try_into().ok().map(EngineChoice::Level).map(Player::Engine),
        (Some(hash), ..) => Some(Player::Person { token_hash: token_hash(hash)? }),
        _ => None,
    };
    Ok(Seat::new(record.name.as_deref(), player.ok_or_else(|| damaged("a seat has no player"))?))
}

fn token_hash(stored: &str) -> Result<[u8; 32], StoreError> {
    FromHex::from_hex(stored).map_err(|_| damaged("a token's hash is not a SHA-256"))
}

pub(super) fn damaged(cause: impl Display) -> StoreError {
    StoreError::Corrupt(cause.to_string())
}

fn unknown(what: &str, word: &str) -> StoreError {
    StoreError::NewerGame(format!("the unknown {what} {word:?}"))
}
