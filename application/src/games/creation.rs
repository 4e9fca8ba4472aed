//! Checking a request for a game, and starting it.

use std::sync::Arc;

use checkmate_domain::hosted::{HostedGame, Player, Seat, Terms, TimeControl};
use checkmate_domain::variants::{Chess960, Standard, Variants};
use checkmate_domain::{AnyGame, Color, Variant, Warning, copied_fen};
use checkmate_ports::inbound::games::{CreatedGame, GameError, GameView, NewGame, NewSeat};
use checkmate_ports::outbound::game_log::Append;

use super::driver::Driver;
use super::host::{Host, full};
use super::next::Goal;
use super::replay::Replay;
use super::secrets::{self, GameId};
use super::settings::{Settings, millis};
use super::state::CachedGame;
use super::{records, room, tags};

/// No game at a board gives so much time at once.
const CORRESPONDENCE_MS: i64 = 4 * 60 * 60 * 1000;

pub(super) async fn create(host: Arc<Host>, request: NewGame) -> Result<CreatedGame, GameError> {
    let settings = &host.settings;
    let (game, warnings) = start(&request, &host.variants)?;
    let [white, black] =
        Color::ALL.map(|side| seat(&host, side, &request.seats[side.index()], &*game));
    let ((white, white_token), (black, black_token)) = (white?, black?);
    let mut terms = Terms::default();
    terms.seats = [white, black];
    terms.rules = request.rules;
    (terms.is_listed, terms.tags) = (request.is_listed, tags::checked(&request.tags)?);
    terms.start_within_ms =
        request.time_control.as_ref().map(|control| start_within_ms(control, settings));
    terms.time_control = request.time_control;
    let arbiter_token = secrets::token();
    terms.arbiter_token_hash = Some(secrets::hash(&arbiter_token));

    let id = GameId::random();
    if let Some(creator) = &request.creator {
        room::admit(&host, creator, id).await?;
    }
    let view = store(&host, id, game, terms).await.inspect_err(|_| host.creators.release(id))?;
    Ok(CreatedGame { view, tokens: [white_token, black_token], arbiter_token, warnings })
}

async fn store(
    host: &Arc<Host>,
    id: GameId,
    game: Box<dyn AnyGame>,
    terms: Terms,
) -> Result<GameView, GameError> {
    let settings = &host.settings;
    let has_engine = terms.seats.iter().any(|seat| seat.engine().is_some());
    if has_engine && host.searches.taken() >= settings.max_searches {
        return Err(full(settings.max_searches, "engine searches"));
    }
    let room = settings.max_stored_games.unwrap_or(usize::MAX);
    let share = host.stored.take_within(room).ok_or_else(|| full(room, "games in memory"))?;
    let lease = host.lease_within(id, settings.max_games)?;
    let driver = Driver { host: Arc::clone(host), lease };
    let mut locked = driver.lock().await;

    let now_ms = host.now_ms();
    let game = HostedGame::new(game, terms, now_ms);
    let record = records::first_record(&game);
    if host.log.append(id.as_str(), None, &record).await? == Append::Conflict {
        return Err(GameError::Internal("the new game's id is taken".into()));
    }
    share.keep();
    locked.cached = CachedGame::created(Replay::new(game, record.token));
    // The game is stored, and its tokens must reach the caller whatever fails now.
    let created = host.view(id, &locked.cached)?;
    driver.pursue_unasked(&mut locked, Goal::Look, now_ms).await;
    Ok(host.view(id, &locked.cached).unwrap_or(created))
}

/// In a game by correspondence, each side has as long for its first move as for any other.
fn start_within_ms(control: &TimeControl, settings: &Settings) -> i64 {
    let move_ms = Some(control.longest_first_move_ms()).filter(|&ms| ms >= CORRESPONDENCE_MS);
    millis(settings.start_within).max(2 * move_ms.unwrap_or(0))
}

fn start(
    request: &NewGame,
    variants: &Variants,
) -> Result<(Box<dyn AnyGame>, Vec<Warning>), GameError> {
    let implied = if request.chess960.is_some() { Chess960::NAME } else { Standard::NAME };
    let rules = variants.find(request.variant.as_deref().unwrap_or(implied)).map_err(bad)?;
    let shuffled = match (request.chess960, &request.fen) {
        (Some(_), Some(_)) => return Err(bad("Give either `chess960` or `fen`, not both.")),
        (Some(_), None) if !rules.is_shuffled() => {
            let name = variants.shuffled(rules).map_or(Chess960::NAME, |rules| rules.name());
            return Err(bad(format!(
                "`chess960` numbers a starting position of the variant {name}."
            )));
        }
        (number, None) if rules.is_shuffled() => {
            let number = number.unwrap_or(secrets::random_number().rem_euclid(960) as u32);
            Some(rules.numbered_start(number).ok_or_else(|| bad("`chess960` is 0 to 959."))?)
        }
        _ => None,
    };
    let (game, mut warnings) = rules.start(shuffled.as_deref().or(request.fen.as_deref()))?;
    let could_castle = || {
        let fields: Vec<_> = game.fen().split(' ').take(2).map(str::to_owned).collect();
        let with_rights = rules.start(Some(&format!("{} KQkq", fields.join(" "))));
        with_rights.is_ok_and(|(game, _)| castling_field(&game.fen()).is_some_and(|it| it != "-"))
    };
    let written = request.fen.as_deref().and_then(|fen| copied_fen(fen).ok());
    if written.is_some_and(|(fen, _)| fen.contains('/') && castling_field(&fen).is_none())
        && could_castle()
    {
        warnings.push(Warning::CastlingOmitted);
    }
    Ok((game, warnings))
}

fn castling_field(fen: &str) -> Option<&str> {
    fen.split_whitespace().nth(2)
}

/// The seat, and its token if a person has it.
fn seat(
    host: &Host,
    side: Color,
    request: &NewSeat,
    game: &dyn AnyGame,
) -> Result<(Seat, Option<String>), GameError> {
    let name = request.name.as_deref().map(str::trim).filter(|name| !name.is_empty());
    let limit = host.settings.max_name_length;
    if name.is_some_and(|name| name.chars().count() > limit) {
        return Err(bad(format!("{side}'s name is over the limit of {limit} characters.")));
    }
    if name.is_some_and(|name| name.contains(char::is_control)) {
        return Err(bad(format!("{side}'s name holds a control character, such as a line end.")));
    }
    let Some(choice) = &request.engine else {
        let token = secrets::token();
        let player = Player::Person { token_hash: secrets::hash(&token) };
        return Ok((Seat::new(name, player), Some(token)));
    };
    let variant = game.variant_name();
    if !host.engines.find(choice).map_err(bad)?.plays(variant) {
        return Err(bad(format!("{side}'s engine does not play the variant {variant}.")));
    }
    Ok((Seat::new(name, Player::Engine(choice.clone())), None))
}

fn bad(message: impl ToString) -> GameError {
    GameError::BadRequest(message.to_string())
}
