//! Events as the flat records that every store keeps, and back.
//!
//! The words here are stored for ever: add to them, and change none.

use std::fmt::{Display, Write};

use checkmate_domain::hosted::{
    DrawRules, EngineChoice, Event, Happening, HostedGame, Offer, Player, Seat, Terms,
};
use checkmate_domain::variants::Variants;
use checkmate_domain::{Color, DrawReason, Status};
use checkmate_ports::inbound::games::GameError;
use checkmate_ports::outbound::game_log::{EventRecord, SeatRecord, SetupRecord};
use checkmate_ports::outbound::store::StoreError;

use super::secrets;

/// The first record of a new game.
pub(super) fn first_record(game: &HostedGame) -> EventRecord {
    let terms = game.terms();
    let mut setup = SetupRecord::default();
    setup.variant = game.board().variant_name().to_owned();
    setup.fen = game.board().start_fen();
    setup.rules = terms.rules.name().to_owned();
    setup.time_control = terms.time_control.as_ref().map(ToString::to_string);
    setup.abort_at_ms = terms.start_within_ms.map(|within| game.created_at_ms() + within);
    [setup.white, setup.black] = terms.seats.each_ref().map(seat_record);

    let clocks_ms = terms.time_control.as_ref().map(|control| [control.base_ms(); 2]);
    let ending = Some(game.status()).filter(|status| status.is_over());
    let mut record = stamped("created", game.created_at_ms(), clocks_ms, ending);
    record.setup = Some(Box::new(setup));
    record
}

/// The record of an event that is about to be applied to `game`.
pub(super) fn record(event: &Event, game: &HostedGame) -> EventRecord {
    let what = event.what;
    let mut record = stamped(what.name(), event.at_ms, event.clocks_ms, game.ending_after(event));
    record.seat = what.side().map(|side| side.name().to_owned());
    record.uci = what.played().map(|played| played.to_string());
    let detail = match what {
        Happening::Moved(_, played) => Some(played.kind().name()),
        _ if what.offer().is_some() => what.offer().map(Offer::name),
        _ => what.ending().and_then(Status::draw_reason).map(DrawReason::name),
    };
    record.detail = detail.map(str::to_owned);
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
        Player::Person { token_hash } => {
            let hex = record.token_hash.insert(String::new());
            token_hash.iter().for_each(|byte| _ = write!(hex, "{byte:02x}"));
        }
        Player::Engine(EngineChoice::Level(level)) => record.engine_level = Some((*level).into()),
        Player::Engine(EngineChoice::Named(name)) => record.engine_name = Some(name.to_string()),
    }
    record
}

/// The game that a log describes, from its first record.
pub(super) fn fold(log: &[EventRecord], variants: &Variants) -> Result<HostedGame, GameError> {
    // A log with no head is what a deletion left.
    let (first, rest) = log.split_first().ok_or(GameError::NotFound)?;
    let setup = first.setup.as_deref().ok_or(GameError::NotFound)?;
    let rules = variants.find(&setup.variant).map_err(damaged)?;
    let (board, _) = rules.start(Some(&setup.fen)).map_err(damaged)?;

    let mut terms = Terms::default();
    terms.seats = [seat(&setup.white)?, seat(&setup.black)?];
    terms.rules = DrawRules::from_name(&setup.rules).ok_or_else(|| damaged("unknown rules"))?;
    terms.time_control =
        setup.time_control.as_deref().map(str::parse).transpose().map_err(damaged)?;
    terms.start_within_ms = setup.abort_at_ms.map(|abort_at_ms| abort_at_ms - first.at_ms);

    let mut game = HostedGame::new(board, terms, first.at_ms);
    for record in rest {
        let event = event(record, &game)?;
        apply(&mut game, &event)?;
    }
    Ok(game)
}

pub(super) fn apply(game: &mut HostedGame, event: &Event) -> Result<(), StoreError> {
    game.apply(event).map_err(damaged)
}

/// The event in the record that follows `game`.
pub(super) fn event(record: &EventRecord, game: &HostedGame) -> Result<Event, StoreError> {
    let what = happening(record, game).ok_or_else(|| {
        damaged(format!("event {}, {:?}, cannot be read", game.version(), record.kind))
    })?;
    Ok(Event::new(what, record.at_ms, record.white_ms.zip(record.black_ms).map(Into::into)))
}

fn happening(record: &EventRecord, game: &HostedGame) -> Option<Happening> {
    let side = record.seat.as_deref().and_then(Color::from_name);
    let played = record.uci.as_deref().map(|uci| game.board().read_move(uci)).transpose().ok()?;
    let detail = record.detail.as_deref();
    let offer = || Offer::from_name(detail?);
    // A forfeit has a detail only when it is a draw.
    let lost = detail.is_none();
    Some(match record.kind.as_str() {
        "moved" => Happening::Moved(side?, played?),
        "offered" => Happening::Offered(side?, offer()?),
        "declined" => Happening::Declined(side?, offer()?),
        "accepted" => Happening::Accepted(side?, offer()?),
        "claimed" => Happening::Claimed(side?, DrawReason::from_name(detail?)?, played),
        "resigned" => Happening::Resigned { side: side?, lost },
        "flagged" => Happening::Flagged { side: side?, lost },
        "dead_position" => Happening::DeadPosition,
        "aborted" => Happening::Aborted,
        _ => return None,
    })
}

fn seat(record: &SeatRecord) -> Result<Seat, StoreError> {
    let player = match (&record.token_hash, record.engine_level, &record.engine_name) {
        (_, _, Some(name)) => Some(Player::Engine(EngineChoice::Named(name.as_str().into()))),
        (_, Some(level), _) => level.try_into().ok().map(EngineChoice::Level).map(Player::Engine),
        (Some(hex), ..) => from_hex(hex).map(|token_hash| Player::Person { token_hash }),
        _ => None,
    };
    Ok(Seat::new(record.name.as_deref(), player.ok_or_else(|| damaged("a seat has no player"))?))
}

fn from_hex(hex: &str) -> Option<[u8; 32]> {
    let mut bytes = [0; 32];
    for (index, byte) in bytes.iter_mut().enumerate() {
        *byte = u8::from_str_radix(hex.get(2 * index..2 * index + 2)?, 16).ok()?;
    }
    Some(bytes)
}

fn damaged(cause: impl Display) -> StoreError {
    StoreError::Corrupt(cause.to_string())
}
